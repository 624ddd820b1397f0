import { Menu, Moon, Sun } from 'lucide-react';
import { type JSX, useState } from 'react';
import { lacksKey } from '../../models/connection';
import { LiveIndicator } from '../forward/live-indicator';
import { HelpButton } from '../help/help-button';
import { focusScreen } from '../shared/focus';
import { IconButton } from '../shared/icon-button';
import { useConnections } from '../shared/queries';
import { hrefOf, type Route } from '../shared/route';
import { openModels, usePreferences, useTheme } from '../shared/view';
import { useArrival } from './use-arrival';

const SCREENS = [
  ['workbench', 'Workbench'],
  ['experiments', 'Experiments'],
  ['forward', 'Forward'],
  ['compare', 'Compare'],
  ['lab', 'Cost lab'],
  ['book', 'Order book'],
  ['lessons', 'Lessons'],
  ['runs', 'Runs'],
  ['class', 'Class'],
  ['data', 'Data'],
] as const;

export function TopBar({ route }: { route: Route }): JSX.Element {
  const lastRun = usePreferences((preferences) => preferences.lastRun);
  const connections = useConnections();
  const ready = connections.filter((connection) => !lacksKey(connection)).length;
  const otherTheme = useTheme() === 'dark' ? 'light' : 'dark';
  const [listing, setListing] = useState(false);
  const here = SCREENS.find(([screen]) => screen === route.screen)?.[1];
  useArrival(route, here);
  return (
    <header className="top-bar">
      <button type="button" className="button primary skip" onClick={focusScreen}>
        Skip to the screen
      </button>
      <h1>Tapebench</h1>
      <button
        type="button"
        className="icon-button screens-button"
        aria-label="Screens"
        aria-expanded={listing}
        onClick={() => setListing(!listing)}
      >
        <Menu size={18} />
      </button>
      <nav aria-label="Screens">
        {SCREENS.map(([screen, name]) => (
          <a
            key={screen}
            href={hrefOf(screen === 'workbench' ? { screen, runId: lastRun ?? undefined } : { screen })}
            aria-current={screen === route.screen ? 'page' : undefined}
            onClick={() => setListing(false)}
          >
            {name}
          </a>
        ))}
      </nav>
      <span className="push muted small clip top-note">A simulation: no real order is placed</span>
      <LiveIndicator />
      <HelpButton route={route} />
      <IconButton
        label={`Switch to the ${otherTheme} theme`}
        onClick={() => usePreferences.setState({ theme: otherTheme })}
      >
        {otherTheme === 'light' ? <Sun size={16} /> : <Moon size={16} />}
      </IconButton>
      <button type="button" className="button" onClick={() => openModels()}>
        Models · {ready > 0 ? `${ready} connected` : connections.length > 0 ? 'key needed' : 'none connected'}
      </button>
    </header>
  );
}
