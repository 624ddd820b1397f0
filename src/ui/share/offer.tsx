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
  action: string;
  busy?: boolean;
  onAgree(): void;
  /** What agreeing will do. It stays in view beside the button. */
  children: ReactNode;
}

/** Shows what a link holds. Nothing changes until the visitor agrees. */
export function Offer({ title, facts, prompts, action, busy, onAgree, children }: OfferProps): JSX.Element {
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
      </div>
      <div className="link-consent stack">
        {prompts && <ReplacedEdits link={prompts} />}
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
