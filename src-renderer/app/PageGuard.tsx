import { Button } from '@mantine/core';
import { Bug } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '#shared/errors';
import { EmptyState } from './EmptyState';

/** Without it, an error in a page would take STOP off the screen too. */
export class PageGuard extends Component<{ children: ReactNode }, { problem?: string }> {
  override state: { problem?: string } = {};

  static getDerivedStateFromError(error: unknown): { problem: string } {
    return { problem: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.problem === undefined) return this.props.children;
    const retry = <Button onClick={() => this.setState({ problem: undefined })}>Try again</Button>;
    return (
      <EmptyState icon={Bug} title="This page failed" actions={retry}>
        STOP and the other pages still work. The cause: {this.state.problem}
      </EmptyState>
    );
  }
}
