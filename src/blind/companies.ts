/** Names for the symbols of the built-in and published markets, many of which carry none. The usual one is first. */
const TABLE = `
AAPL Apple, 苹果公司|MSFT Microsoft, 微软|IBM IBM, International Business Machines, Big Blue|GOOG Google, Alphabet, GOOGL, 谷歌
FB Facebook|META Meta Platforms, Meta|SPX S&P 500, S&P500, Standard & Poor's 500, GSPC|GS Goldman Sachs, Goldman|HD Home Depot
V Visa|SHW Sherwin-Williams, Sherwin|CAT Caterpillar|MCD McDonald's, McDonald|AXP American Express, Amex|AMGN Amgen
UNH UnitedHealth, UnitedHealth Group, United Health, UnitedHealthcare|TRV Travelers|CRM Salesforce|HON Honeywell|BA Boeing
JPM JPMorgan Chase, JP Morgan Chase, JP Morgan, J.P. Morgan, Chase|AMZN Amazon, Amazon.com, 亚马逊|PG Procter & Gamble, P&G, Procter
JNJ Johnson & Johnson, J&J, Janssen|UVV Universal Corporation, Universal Corp|NFLX Netflix|NVDA Nvidia, 英伟达|TSLA Tesla, 特斯拉
ABNB Airbnb|ADBE Adobe|ADI Analog Devices|ADP Automatic Data Processing|ADSK Autodesk|AEP American Electric Power
AMAT Applied Materials|AMD Advanced Micro Devices|APP AppLovin|ARM Arm Holdings|ASML ASML|AVGO Broadcom|AXON Axon
AZN AstraZeneca|BIIB Biogen|BKNG Booking Holdings|BKR Baker Hughes|CCEP Coca-Cola Europacific|CDNS Cadence Design|CDW CDW
CEG Constellation Energy|CHTR Charter Communications|CMCSA Comcast|COST Costco|CPRT Copart|CRWD CrowdStrike|CSCO Cisco
CSGP CoStar|CSX CSX|CTAS Cintas|CTSH Cognizant|DASH DoorDash|DDOG Datadog|DXCM Dexcom|EA Electronic Arts|EXC Exelon
FANG Diamondback|FAST Fastenal|FTNT Fortinet|GEHC GE HealthCare|GFS GlobalFoundries|GILD Gilead|IDXX Idexx|INTC Intel
INTU Intuit|ISRG Intuitive Surgical|KDP Keurig Dr Pepper|KHC Kraft Heinz|KLAC KLA|LIN Linde|LRCX Lam Research|LULU Lululemon
MAR Marriott|MCHP Microchip Technology|MDLZ Mondelez|MELI MercadoLibre|MNST Monster Beverage|MRVL Marvell|MSTR MicroStrategy
MU Micron|NXPI NXP|ODFL Old Dominion Freight|ON Onsemi|ORLY O'Reilly Automotive|PANW Palo Alto Networks|PAYX Paychex
PCAR Paccar|PDD Pinduoduo|PEP PepsiCo, Pepsi|PLTR Palantir|PYPL PayPal|QCOM Qualcomm|REGN Regeneron|ROP Roper Technologies
ROST Ross Stores|SBUX Starbucks|SHOP Shopify|SNPS Synopsys|TEAM Atlassian|TMUS T-Mobile|TRI Thomson Reuters|TTD Trade Desk
TTWO Take-Two|TXN Texas Instruments|VRSK Verisk|VRTX Vertex Pharmaceuticals|WBD Warner Bros|WDAY Workday|XEL Xcel Energy|ZS Zscaler
BTC Bitcoin, XBT, 比特币|ETH Ethereum, Ether, 以太坊|XRP XRP, Ripple|SOL Solana|ADA Cardano|SUI Sui|LINK Chainlink|AVAX Avalanche
LTC Litecoin|DOT Polkadot|DOGE Dogecoin|BNB BNB|600519 Kweichow Moutai, Moutai, 茅台`;

export const COMPANIES = new Map(
  TABLE.trim()
    .split(/[|\n]/)
    .map((row): [string, string[]] => {
      const space = row.indexOf(' ');
      return [row.slice(0, space), row.slice(space + 1).split(', ')];
    }),
);

/** Tickers and names in the table that are plain words too, so that only their capitals tell them apart. */
export const PLAIN_WORDS = new Set(
  `ada adi alphabet app apple arm avalanche axon caterpillar cat chase cognizant cost crm dash dot exc fang fast gild hon
  intel intuit lin link mar meta micron pep ripple rop shop sol sui team travelers tri visa workday`.split(
    /\s+/,
  ),
);

/** As news writes it: "BTC-USDT" is "BTC", and so for "600519.SH", "vod.l", "BRK-B", "^NDX" and "EURUSD=X". */
export function stemOf(symbol: string): string {
  return symbol
    .toUpperCase()
    .replace(/^\^(?=.)|(?<=.)([-/]USD[TC]?|(?<=...)USDT|\.[A-Z]{1,3}|[-/][A-Z]|=[XF])+$/g, '');
}

export function usualName({ symbol, name }: { symbol: string; name?: string }): string | undefined {
  return name ?? COMPANIES.get(stemOf(symbol))?.[0];
}
