import { useState, type ReactElement } from 'react';
import { BehaviorsPage } from '../behaviors/BehaviorsPage';
import { NoBrick } from '../brick/NoBrick';
import { useLive } from '../live/store';
import { Dashboard } from './Dashboard';
import { Header, type PageName } from './Header';
import { Notices } from './Notices';

const PAGES = { Dashboard, Behaviors: BehaviorsPage };

export function App(): ReactElement {
  const { state, offline } = useLive();
  const [page, setPage] = useState<PageName>('Dashboard');
  const Page = PAGES[page];
  return (
    <div className="app">
      <Header state={state} page={page} onPage={setPage} />
      <main className="page">
        <Notices state={state} />
        {state ? <Page state={state} /> : <NoBrick error={offline} offersSimulator={false} />}
      </main>
    </div>
  );
}
