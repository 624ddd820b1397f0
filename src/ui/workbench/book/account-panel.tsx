import { Tabs } from 'radix-ui';
import type { JSX } from 'react';
import type { Scene } from '../selection';
import { Fills } from './fills';
import { OpenOrders, Positions } from './holdings';

const PAGES = [
  { id: 'fills', title: 'Fills', Page: Fills },
  { id: 'positions', title: 'Positions', Page: Positions },
  { id: 'orders', title: 'Open orders', Page: OpenOrders },
];

export function AccountPanel({ scene }: { scene?: Scene }): JSX.Element {
  return (
    <Tabs.Root defaultValue="fills" asChild>
      <section className="panel" aria-label="Account">
        <div className="panel-head">
          <Tabs.List className="tabs" aria-label="Account">
            {PAGES.map(({ id, title }) => (
              <Tabs.Trigger key={id} value={id}>
                {title}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
        </div>
        {PAGES.map(({ id, Page }) => (
          <Tabs.Content key={id} value={id} className="panel-body book-body">
            {scene && scene.step >= 0 ? (
              <Page scene={scene} />
            ) : (
              <p className="muted">Each fill's cost will show here: fees, spread, depth and impact.</p>
            )}
          </Tabs.Content>
        ))}
      </section>
    </Tabs.Root>
  );
}
