import { Tabs } from 'radix-ui';
import type { JSX } from 'react';
import { Dialog } from '../../shared/dialog';
import { AgentSettings } from './agent-settings';
import { CostSettings } from './cost-settings';
import { MarketSettings } from './market-settings';
import { DisturbanceSettings, GuardrailSettings } from './risk-settings';
import { VenueSettings } from './venue-settings';

const PAGES = {
  Market: MarketSettings,
  Venue: VenueSettings,
  Agent: AgentSettings,
  Costs: CostSettings,
  Guardrails: GuardrailSettings,
  Disturbances: DisturbanceSettings,
};
export type SettingsTab = keyof typeof PAGES;

export function SettingsDialog({
  tab,
  onTab,
}: {
  tab: SettingsTab;
  onTab(tab?: SettingsTab): void;
}): JSX.Element {
  return (
    <Dialog title="Settings" onClose={() => onTab()}>
      <Tabs.Root value={tab} onValueChange={(value) => onTab(value as SettingsTab)} className="settings">
        <Tabs.List className="tabs" aria-label="Settings">
          {Object.keys(PAGES).map((name) => (
            <Tabs.Trigger key={name} value={name}>
              {name}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {Object.entries(PAGES).map(([name, Page]) => (
          <Tabs.Content key={name} value={name} className="stack" tabIndex={-1}>
            <Page />
          </Tabs.Content>
        ))}
      </Tabs.Root>
      <div className="row">
        <span className="muted small">Changes are saved at once and apply to the next run.</span>
        <button type="button" className="button primary push" onClick={() => onTab()}>
          Done
        </button>
      </div>
    </Dialog>
  );
}
