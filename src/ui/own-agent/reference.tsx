import type { JSX } from 'react';
import { VARIABLES, type Variable } from '../../agents/llm/variables';
import api from '../../agents/own/api.txt?raw';
import { helpOf } from '../../agents/own/declarations';
import { TYPE_COMMENT } from './type-comment';

function Fields({ path, fields }: { path: string; fields: Record<string, Variable> }): JSX.Element {
  return (
    <>
      {Object.entries(fields).map(([name, field]) => {
        const line = (
          <>
            <code>{`${path}.${name}`}</code> <span className="muted">{helpOf(field)}</span>
          </>
        );
        return field.fields ? (
          <details key={name} className="small">
            <summary>{line}</summary>
            <Fields path={`${path}.${name}[0]`} fields={field.fields} />
          </details>
        ) : (
          <p key={name} className="small prose">
            {line}
          </p>
        );
      })}
    </>
  );
}

export function Reference(): JSX.Element {
  return (
    <>
      <p>
        Declare <code>decide(now)</code>, and return a list of orders, or <code>[]</code> to hold. A throw, a
        limit or a bad order fails the step, and nothing is traded.
      </p>
      <p>
        With <code>{TYPE_COMMENT}</code> above it, <code>now.</code> completes and a misspelt field is
        underlined.
      </p>
      <h3>What it observes</h3>
      <Fields path="now" fields={VARIABLES} />
      <h3>What it returns and can call</h3>
      <pre className="mono prose small">{api}</pre>
    </>
  );
}
