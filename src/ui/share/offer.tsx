import './share.css';
import { Fragment, type JSX, type ReactNode } from 'react';
import { hrefOf } from '../shared/route';

export type Fact = [name: string, text: string];

interface OfferProps {
  title: string;
  facts: Fact[];
  action: string;
  busy?: boolean;
  onAgree(): void;
  children: ReactNode;
}

/** Shows what a link holds. Nothing changes until the visitor agrees. */
export function Offer({ title, facts, action, busy, onAgree, children }: OfferProps): JSX.Element {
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
