import { Component, type ReactNode } from 'react';
import { Callout } from './callout';

/** Keeps a failure to draw, or to load a part of the site, from blanking the page. */
export class Guard extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <div className="panel-body">
        <Callout tone="down">
          This part could not be shown: {this.state.error.message} Your work is saved; reload the page.
        </Callout>
      </div>
    );
  }
}
