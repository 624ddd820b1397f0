import type { JSX } from 'react';
import { Callout } from '../shared/callout';
import { hrefOf } from '../shared/route';

export function LinkProblem({ message }: { message: string }): JSX.Element {
  return (
    <div className="notice-page">
      <Callout tone="down">
        <p>{message}</p>
        <p>
          Nothing was changed. <a href={hrefOf({ screen: 'workbench' })}>Go to the workbench</a>
        </p>
      </Callout>
    </div>
  );
}
