import { Callout } from '../shared/callout';
import { TextBlock } from '../shared/messages';
import { useDraft } from '../workbench/draft';
import './share.css';
import { Fragment, type JSX, type ReactNode } from 'react';
import type { PromptLink } from '../../share/setup-link';
import { hrefOf } from '../shared/route';
import { OfferedPrompts, ReplacedEdits } from './offered-prompts';

export type Fact = [name: string, text: string];

interface OfferProps {
  title: string;
  facts: Fact[];
  prompts?: PromptLink;
  /** Of an agent that somebody wrote. */
  code?: string;
  action: string;
  busy?: boolean;
  onAgree(): void;
  /** What agreeing will do. It stays in view beside the button. */
  children: ReactNode;
}

/** Shows what a link holds. Nothing changes until the visitor agrees. */
export function Offer({
  title,
  facts,
  prompts,
  code,
  action,
  busy,
  onAgree,
  children,
}: OfferProps): JSX.Element {
  const mine = useDraft((draft) => draft.code);
  return (
    <section className="panel notice-page link-offer" aria-label={title}>
      <div className="panel-head">
        <h2>{title}</h2>
      </div>
      <div className="panel-body stack">
        <dl className="link-facts">
          {facts.map(([name, text]) => (
            <Fragment key={name}>
              <dt className="muted">{name}</dt>
              <dd>{text}</dd>
            </Fragment>
          ))}
        </dl>
        {prompts && <OfferedPrompts link={prompts} />}
        {code !== undefined && <TextBlock label="The agent's code" text={code} />}
      </div>
      <div className="link-consent stack">
        {prompts && <ReplacedEdits link={prompts} />}
        {code !== undefined && (
          <p className="muted">
            The code runs in a sandbox, with no reach to the network, your storage or your keys.
          </p>
        )}
        {code !== undefined && (mine ?? code) !== code && (
          <Callout tone="warn">Loading it replaces your own code.</Callout>
        )}
        {children}
        <div className="row">
          <a className="button push" href={hrefOf({ screen: 'workbench' })}>
            Cancel
          </a>
          <button type="button" className="button primary" disabled={busy} onClick={onAgree}>
            {action}
          </button>
        </div>
      </div>
    </section>
  );
}
