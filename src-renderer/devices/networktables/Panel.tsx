import './networktables.css';
import { useEffect, type ReactElement } from 'react';
import { ConnectionBar } from './ConnectionBar';
import { Recordings } from './Recordings';
import { loadPanel } from './store';
import { Topics } from './Topics';

export default function Panel(): ReactElement {
  useEffect(() => void loadPanel(), []);
  return (
    <>
      <ConnectionBar />
      <div className="columns nt-columns">
        <Topics />
        <Recordings />
      </div>
    </>
  );
}
