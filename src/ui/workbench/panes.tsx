import { type JSX, useState } from 'react';
import { Group, type GroupProps, Separator } from 'react-resizable-panels';
import { usePreferences } from '../shared/view';

/** Resizable panes that keep their sizes between visits. */
export function Panes({ id, ...group }: GroupProps & { id: string }): JSX.Element {
  const [saved] = useState(() => usePreferences.getState().layouts[id]);
  return (
    <Group
      {...group}
      defaultLayout={saved}
      onLayoutChanged={(layout, { isUserInteraction }) => {
        if (isUserInteraction)
          usePreferences.setState(({ layouts }) => ({ layouts: { ...layouts, [id]: layout } }));
      }}
    />
  );
}

export function Divider({ label }: { label: string }): JSX.Element {
  return <Separator className="divider" aria-label={label} />;
}
