import { Button, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Check } from '#shared/setup/doctor';
import { chooseBrick } from '../connection/choose';
import { RemedyGuide } from './RemedyGuide';
import type { Checks } from './use-checks';
import { Verdict } from './Verdict';

function UsbVerdict({ check }: { check: Check | undefined }): ReactElement {
  const usbButton = check?.state === 'not-needed' && (
    <Button variant="default" onClick={() => void chooseBrick('usb')}>
      Set up an NXT on USB
    </Button>
  );
  return <Verdict advice={check} action={usbButton} />;
}

export function LibraryStep({ library }: Checks): ReactElement {
  return (
    <>
      <UsbVerdict check={library} />
      <Text size="sm" c="dimmed">
        Coming from the Python server? This app needs no Python, no 7-Zip and no libusb DLL. Close that server first,
        since only one program can have the brick open.
      </Text>
    </>
  );
}

export function DriverStep({ driver }: Checks): ReactElement {
  return (
    <>
      <UsbVerdict check={driver} />
      {driver?.remedy && <RemedyGuide remedy={driver.remedy} />}
      {driver?.status === 'failed' && (
        <Text size="sm" c="dimmed">
          This page keeps looking, and notices a fix by itself.
          {!driver.remedy && ' For Bluetooth, use the brick menu at the top.'}
        </Text>
      )}
    </>
  );
}
