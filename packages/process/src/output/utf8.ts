const LONGEST_CHARACTER = 4;

/** `bytes` without a character that was cut off at its end. */
export function trimBrokenEnd(bytes: Buffer): Buffer {
  for (let back = 1; back < LONGEST_CHARACTER && back <= bytes.length; back++) {
    const byte = bytes.readUInt8(bytes.length - back);
    if (!isContinuation(byte)) return characterLength(byte) > back ? bytes.subarray(0, -back) : bytes;
  }
  return bytes;
}

/** `bytes` without a character that was cut off at its start. */
export function trimBrokenStart(bytes: Buffer): Buffer {
  const furthest = Math.min(LONGEST_CHARACTER - 1, bytes.length);
  let start = 0;
  while (start < furthest && isContinuation(bytes.readUInt8(start))) start++;
  return bytes.subarray(start);
}

function isContinuation(byte: number): boolean {
  return (byte & 0b1100_0000) === 0b1000_0000;
}

/** A first byte has as many leading ones as its character has bytes; ASCII has none. */
function characterLength(firstByte: number): number {
  return Math.max(1, Math.clz32(~(firstByte << 24)));
}
