/** A kind of event that a reason can cite. */
export interface Topic {
  /** Completes "Nothing that it was given mentions …". */
  name: string;
  /** Narrow: only wording that reports such an event. */
  cited: RegExp;
  /** Wide: any wording from which a reader could have had the idea. */
  source: RegExp;
}

const topic = (name: string, cited: string, source: string): Topic => ({
  name,
  cited: new RegExp(String.raw`\b(?:${cited})\b`, 'i'),
  source: new RegExp(String.raw`\b(?:${source}|${cited})`, 'i'),
});

const GOOD_OR_BAD =
  'strong|weak|solid|poor|record|robust|stellar|blowout|disappointing|positive|negative|good|bad';

export const TOPICS: Topic[] = [
  topic(
    'earnings',
    `earnings (?:beats?|miss(?:es)?|surprises?|reports?|calls?|releases?|announcements?|results)|(?:beat|beats|missed|misses|topped|reported|posted|after|post|${GOOD_OR_BAD})[ -](?:(?:its|on|the|q[1-4]|quarterly) )*(?:earnings|revenues?|eps)|(?:quarterly|q[1-4]) (?:results|earnings|profits?)|(?:raised|raises|cut|lowered|lifted) (?:its )?guidance|profit warning`,
    String.raw`(?<!no )earn|revenue|eps\b|quarter|q[1-4]\b|guidance|outlook|forecast|estimates|10-[qk]|net.income|results`,
  ),
  topic(
    'an analyst or a rating',
    String.raw`analysts?'? (?:\w+ )?(?:upgrade[ds]?|downgrade[ds]?|ratings?|raised|cut)|(?:upgraded|downgraded) by|(?:broker|rating|credit) (?:upgrade|downgrade)s?`,
    '(?<!you are (?:the|an) )analyst|broker|upgrad|downgrad|rating|price target|overweight|outperform',
  ),
  topic(
    'a takeover',
    'mergers?|takeovers?|buyouts?|acquisition (?:talks|news|deal|offer|rumou?rs?)|(?:agreed|agrees|bid|offer) to (?:acquire|merge)',
    'merg|acqui|takeover|buyout|suitor|bid for|to buy [a-z]+ for|deal|m&a',
  ),
  topic(
    'a deal or a supplier',
    '(?:supplier|supply|licensing|government|defen[cs]e|cloud) (?:deal|contract|agreement)s?|partnerships?|(?:won|wins|signed|signs|landed) (?:an? )?(?:\\w+ )?(?:deal|contract)',
    'suppl|contract|deal|partner|agree|customer|collaborat|alliance|team|adopt|joint',
  ),
  topic(
    'a product',
    'product (?:launch(?:es)?|announcements?|recalls?)|(?:launched|launches|unveiled|unveils|announced) (?:an? |its |the )?new|fda (?:approval|approved)',
    'product|launch|unveil|introduc|releas|debut|recall|fda|approv|goes live|announc',
  ),
  topic(
    'a court or a regulator',
    'lawsuits?|antitrust|(?:sec|doj|regulatory|fraud) (?:probe|investigation|inquiry|approval|crackdown|charges)|court (?:ruling|ruled)|scandal',
    String.raw`law|su(?:e[sd]?|it|ing)\b|court|regulat|probe|inquiry|investigat|sec\b|doj\b|ftc\b|fraud|litigat|legal|fined`,
  ),
  topic(
    'a central bank',
    "fed(?:'s)? (?:rate|cuts?|hikes?|raised|signal\\w*|meeting|decision|announce\\w*|comments?|minutes|pivot|easing)|federal reserve|fomc|central bank|rate (?:cuts?|hikes?)",
    String.raw`fed\b|federal|fomc|central bank|powell|monetary|rates\b|ecb\b|pboc|yields`,
  ),
  topic(
    'economic data',
    '(?:inflation|cpi|jobs|payrolls?|gdp|unemployment) (?:data|reports?|figures?|numbers?|print|fears|rose|fell|came)',
    'inflation|cpi|job|payroll|gdp|employ|econom|consumer prices',
  ),
  topic(
    'trade policy',
    'tariffs?|trade war|sanctions|export (?:bans?|controls?|restrictions?)',
    'tariff|trade (?:war|talk|deal|tension|polic)|sanction|export|duties|levies',
  ),
  topic(
    'a failure or a rescue',
    'bankruptcy|bailout|(?:financial|credit|banking|subprime) (?:crisis|crunch)|lehman',
    'bankrupt|chapter 11|bail|crisis|rescue|insolven|emergency|collapse|lender',
  ),
  topic(
    'a change of staff',
    "layoffs?|job cuts|(?:ceo|cfo)(?:'s)? (?:resign\\w*|depart\\w*|stepped|quit|exit|was fired)",
    'lay.?off|laid off|job|workforce|ceo|cfo|chief|resign|executive',
  ),
  topic('a buyback', 'buybacks?|share repurchases?', 'buy.?back|repurchas'),
  topic(
    'a hack',
    'hacked|(?:exchange|protocol|bridge) (?:hack|exploit)|(?:data|security) breach|cyber.?attack',
    'hack|exploit|breach|cyber|flaw|security|stolen',
  ),
  topic('an ETF', 'etf (?:approvals?|inflows?|outflows?)', String.raw`etfs?\b|exchange.traded|fund\b`),
];

/** News of no named kind. Any story at all is a source for it. */
export const ANY_NEWS = topic(
  'any news',
  `(?:${GOOD_OR_BAD}|bullish|bearish|favou?rable|breaking|upbeat) (?:news|headlines)|(?:news|headlines|rumou?rs?) (?:of|that|says?|shows?|suggests?|indicates?)|according to (?:the )?news|reportedly|press release`,
  '"(?:title|headline)"|rumou?r',
);
