import { Button, Text } from '@mantine/core';
import { Box, CircleAlert, Unplug } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { EmptyState } from '../../app/EmptyState';
import { callTool } from '../../live/requests';
import { makeExample, type Look } from './actions';

function ExampleButton(): ReactElement {
  const [isMaking, setIsMaking] = useState(false);
  const make = (): void => {
    setIsMaking(true);
    void makeExample().finally(() => setIsMaking(false));
  };
  return (
    <Button loading={isMaking} onClick={make}>
      Make an example bracket
    </Button>
  );
}

export function Stage({ look: { version, problem, part, chosen } }: { look: Look }): ReactElement {
  const switchToBuiltin = (): void =>
    void callTool('nx_window_configure', { backend: 'builtin', workspace: chosen.workspace });
  if (problem?.code === 'NX_BRIDGE_UNAVAILABLE')
    return (
      <EmptyState
        icon={Unplug}
        title="Siemens NX is not connected"
        actions={<Button onClick={switchToBuiltin}>Use the built-in modeller</Button>}
      >
        The built-in modeller makes solid parts with no licence. If you have NX, this command says how to connect it:
        <Text span inherit ff="monospace" display="block" mt={6}>
          robot-nxt-control nx journal &lt;folder&gt;
        </Text>
      </EmptyState>
    );
  if (problem)
    return (
      <EmptyState icon={CircleAlert} title="The part cannot be shown">
        {problem.message} {problem.suggestion}
      </EmptyState>
    );
  if (!part)
    return (
      <EmptyState icon={Box} title="No part is open" actions={chosen.backend === 'builtin' && <ExampleButton />}>
        Offer these tools to a host, and ask it for a part, such as a bracket with holes 8 mm apart. It appears here as
        it is made.
      </EmptyState>
    );
  if (part.image && part.features.length === 0)
    return (
      <EmptyState icon={Box} title="The part is empty">
        Its sketches and solids appear here as they are made.
      </EmptyState>
    );
  if (!part.image)
    return (
      <EmptyState icon={Box} title={`Open in Siemens NX ${version}`}>
        NX draws no pictures while it runs a journal. Export the part to look at it.
      </EmptyState>
    );
  return <img className="nx-preview" alt={`A view of ${part.name}`} src={`data:image/png;base64,${part.image}`} />;
}
