// ARM (ARMv4T) interpreter. Each instruction function returns the cycles it costs beyond the first.

const JUMP = 2;
const BRANCH_TO_SELF = 0xeafffffe | 0;
const MODE_SYSTEM = 0x1f;

/** Runs ARM code until the slice ends or the CPU enters Thumb state. @param {import('./cpu.mjs').Cpu} cpu */
export function runArm(cpu) {
  const { r, bus, clock } = cpu;
  while (clock.budget > 0 && !cpu.thumb) {
    const address = cpu.pc;
    const op = bus.read32(address);
    cpu.pc = address + 4;
    r[15] = address + 8;
    const condition = op >>> 28;
    const extra = condition === 14 || cpu.conditionHolds(condition) ? execute(cpu, op) : 0;
    clock.budget -= 1 + extra;
  }
}

function execute(cpu, op) {
  switch ((op >> 25) & 7) {
    case 0:
      if ((op & 0x0ffffff0) === 0x012fff10) {
        cpu.branchExchange(cpu.r[op & 15]);
        return JUMP;
      }
      if ((op & 0x90) === 0x90) {
        if (op & 0x60) return halfwordTransfer(cpu, op);
        return op & 0x01000000 ? swap(cpu, op) : multiply(cpu, op);
      }
    // falls through
    case 1:
      return (op & 0x01900000) === 0x01000000 ? statusTransfer(cpu, op) : dataProcessing(cpu, op);
    case 2:
      return singleTransfer(cpu, op, op & 0xfff);
    case 3:
      if (op & 0x10) break;
      return singleTransfer(cpu, op, shiftedRegister(cpu, op));
    case 4:
      return multipleTransfer(cpu, op);
    case 5:
      if (op === BRANCH_TO_SELF) cpu.clock.skip(Infinity);
      if (op & 0x01000000) cpu.r[14] = cpu.pc;
      cpu.pc = (cpu.r[15] + ((op << 8) >> 6)) | 0;
      return JUMP;
    case 7:
      if (!(op & 0x01000000)) break;
      cpu.softwareInterrupt();
      return 0;
    default:
  }
  cpu.undefinedInstruction();
  return 0;
}

function rotatedImmediate(cpu, op) {
  return cpu.shift(3, op & 0xff, (op >> 7) & 30);
}

function shiftedRegister(cpu, op) {
  const { r } = cpu;
  const kind = (op >> 5) & 3;
  if (op & 0x10) {
    r[15] += 4; // the extra register read lets the pipeline move on
    return cpu.shift(kind, r[op & 15], r[(op >> 8) & 15] & 0xff);
  }
  const value = r[op & 15];
  const amount = (op >> 7) & 31;
  if (amount !== 0 || kind === 0) return cpu.shift(kind, value, amount);
  if (kind !== 3) return cpu.shift(kind, value, 32);
  cpu.shiftCarry = value & 1; // RRX
  return (cpu.c << 31) | (value >>> 1);
}

function dataProcessing(cpu, op) {
  const { r, n, z, c, v } = cpu;
  const b = op & 0x02000000 ? rotatedImmediate(cpu, op) : shiftedRegister(cpu, op);
  const a = r[(op >> 16) & 15];
  const operation = (op >> 21) & 15;
  cpu.c = cpu.shiftCarry;
  let result;
  switch (operation) {
    case 0:
    case 8:
      result = cpu.test(a & b);
      break;
    case 1:
    case 9:
      result = cpu.test(a ^ b);
      break;
    case 2:
    case 10:
      result = cpu.add(a, ~b, 1);
      break;
    case 3:
      result = cpu.add(b, ~a, 1);
      break;
    case 4:
    case 11:
      result = cpu.add(a, b, 0);
      break;
    case 5:
      result = cpu.add(a, b, c);
      break;
    case 6:
      result = cpu.add(a, ~b, c);
      break;
    case 7:
      result = cpu.add(b, ~a, c);
      break;
    case 12:
      result = cpu.test(a | b);
      break;
    case 13:
      result = cpu.test(b);
      break;
    case 14:
      result = cpu.test(a & ~b);
      break;
    default:
      result = cpu.test(~b);
  }
  const setsFlags = (op & 0x00100000) !== 0;
  if (!setsFlags) {
    cpu.n = n;
    cpu.z = z;
    cpu.c = c;
    cpu.v = v;
  }
  if (operation >= 8 && operation <= 11) return 0;
  const rd = (op >> 12) & 15;
  if (rd !== 15) {
    r[rd] = result;
    return 0;
  }
  return jump(cpu, result, setsFlags);
}

function jump(cpu, target, restoresStatus) {
  if (restoresStatus) cpu.status = cpu.savedStatus;
  cpu.pc = target & (cpu.thumb ? ~1 : ~3);
  return JUMP;
}

/** MRS and MSR. */
function statusTransfer(cpu, op) {
  const saved = (op & 0x00400000) !== 0;
  const current = saved ? cpu.savedStatus : cpu.status;
  if (!(op & 0x00200000)) {
    cpu.r[(op >> 12) & 15] = current;
    return 0;
  }
  const operand = op & 0x02000000 ? rotatedImmediate(cpu, op) : cpu.r[op & 15];
  const mask = (op & 0x00080000 ? 0xff000000 : 0) | (op & 0x00010000 ? 0xff : 0);
  const value = (current & ~mask) | (operand & mask);
  if (saved) cpu.savedStatus = value;
  else cpu.status = value;
  return 0;
}

function multiply(cpu, op) {
  const { r } = cpu;
  const high = (op >> 16) & 15;
  const low = (op >> 12) & 15;
  const a = r[op & 15];
  const b = r[(op >> 8) & 15];
  const accumulates = (op & 0x00200000) !== 0;
  const setsFlags = (op & 0x00100000) !== 0;
  if (!(op & 0x00800000)) {
    r[high] = Math.imul(a, b) + (accumulates ? r[low] : 0);
    if (setsFlags) cpu.test(r[high]);
    return 3;
  }
  let product = op & 0x00400000 ? BigInt(a) * BigInt(b) : BigInt(a >>> 0) * BigInt(b >>> 0);
  if (accumulates) product += (BigInt(r[high]) << 32n) + BigInt(r[low] >>> 0);
  r[low] = Number(BigInt.asIntN(32, product));
  r[high] = Number(BigInt.asIntN(32, product >> 32n));
  if (setsFlags) {
    cpu.n = r[high] >>> 31;
    cpu.z = (r[high] | r[low]) === 0 ? 1 : 0;
  }
  return 5;
}

function swap(cpu, op) {
  const { r, bus } = cpu;
  const address = r[(op >> 16) & 15];
  const byte = (op & 0x00400000) !== 0;
  const previous = byte ? bus.read8(address) : bus.read32(address);
  if (byte) bus.write8(address, r[op & 15]);
  else bus.write32(address, r[op & 15]);
  r[(op >> 12) & 15] = previous;
  return 3;
}

/** Applies pre- or post-indexing and write-back; returns the address to access. */
function indexedAddress(r, op, offset) {
  const rn = (op >> 16) & 15;
  const base = r[rn];
  const moved = (op & 0x00800000 ? base + offset : base - offset) | 0;
  const preIndexed = (op & 0x01000000) !== 0;
  if (!preIndexed || op & 0x00200000) r[rn] = moved;
  return preIndexed ? moved : base;
}

function singleTransfer(cpu, op, offset) {
  const { r, bus } = cpu;
  const rd = (op >> 12) & 15;
  const stored = rd === 15 ? r[15] + 4 : r[rd];
  const address = indexedAddress(r, op, offset);
  const byte = (op & 0x00400000) !== 0;
  if (!(op & 0x00100000)) {
    if (byte) bus.write8(address, stored);
    else bus.write32(address, stored);
    return 1;
  }
  r[rd] = byte ? bus.read8(address) : bus.read32(address);
  return rd === 15 ? 2 + jump(cpu, r[15], false) : 2;
}

function halfwordTransfer(cpu, op) {
  const { r, bus } = cpu;
  const rd = (op >> 12) & 15;
  const stored = r[rd];
  const address = indexedAddress(r, op, op & 0x00400000 ? ((op >> 4) & 0xf0) | (op & 15) : r[op & 15]);
  if (!(op & 0x00100000)) {
    bus.write16(address, stored);
    return 1;
  }
  const kind = (op >> 5) & 3;
  if (kind === 1) r[rd] = bus.read16(address);
  else if (kind === 2) r[rd] = (bus.read8(address) << 24) >> 24;
  else r[rd] = (bus.read16(address) << 16) >> 16;
  return 2;
}

/** LDM and STM. */
function multipleTransfer(cpu, op) {
  const { r, bus, mode } = cpu;
  const rn = (op >> 16) & 15;
  const load = (op & 0x00100000) !== 0;
  const up = (op & 0x00800000) !== 0;
  const loadsPc = load && (op & 0x8000) !== 0;
  const caret = (op & 0x00400000) !== 0;
  let count = 0;
  for (let list = op & 0xffff; list !== 0; list &= list - 1) count++;

  const end = (up ? r[rn] + 4 * count : r[rn] - 4 * count) | 0;
  let address = ((up ? r[rn] : end) + (((op & 0x01000000) !== 0) === up ? 4 : 0)) & ~3;
  if (caret && !loadsPc) cpu.switchMode(MODE_SYSTEM); // transfers the user bank
  for (let list = op & 0xffff; list !== 0; list &= list - 1) {
    const index = 31 - Math.clz32(list & -list);
    if (load) r[index] = bus.read32(address);
    else bus.write32(address, index === 15 ? r[15] + 4 : r[index]);
    address = (address + 4) | 0;
  }
  cpu.switchMode(mode);
  if (op & 0x00200000 && !(load && op & (1 << rn))) r[rn] = end;
  return count + (load ? 1 : 0) + (loadsPc ? jump(cpu, r[15], caret) : 0);
}
