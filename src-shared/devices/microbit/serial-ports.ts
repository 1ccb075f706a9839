/** As the system lists it. */
export interface SerialPortInfo {
  path: string;
  manufacturer?: string;
  serialNumber?: string;
  vendorId?: string;
  productId?: string;
}

export function usbIdOf({ vendorId, productId }: SerialPortInfo): string | undefined {
  return vendorId && productId ? `${vendorId}:${productId}`.toUpperCase() : undefined;
}

/** Other Arm boards share the USB id. The first digits of their long serial numbers tell them apart. */
export function isLikelyMicrobit(port: SerialPortInfo): boolean {
  return usbIdOf(port) === '0D28:0204' && !/^(?!99)[\da-f]{48}$/i.test(port.serialNumber ?? '');
}

export function describePort(port: SerialPortInfo): string {
  if (!isLikelyMicrobit(port)) return port.manufacturer ?? 'Serial port';
  const { serialNumber = '' } = port;
  return `BBC micro:bit${/^990[01]/.test(serialNumber) ? ' V1' : /^990[3-6]/.test(serialNumber) ? ' V2' : ''}`;
}
