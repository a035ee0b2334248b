import { inflateSync } from "node:zlib";
import woff from "@fontsource/noto-sans-sc/files/noto-sans-sc-chinese-simplified-400-normal.woff?inline";

/**
 * Noto Sans SC as TrueType: Latin and common Chinese in one face, which the build puts into this chunk.
 * The package has only WOFF, whose glyph table pdfkit would inflate again for every glyph, so it is unpacked once here.
 */
export function reportFont(): Buffer {
  const packed = Buffer.from(woff.slice(woff.indexOf(",") + 1), "base64");
  const count = packed.readUInt16BE(12);
  const directory = Buffer.alloc(12 + 16 * count);
  packed.copy(directory, 0, 4, 8);
  directory.writeUInt16BE(count, 4);

  let offset = directory.length;
  const tables = Array.from({ length: count }, (_, index) => {
    const field = (number: number): number => packed.readUInt32BE(44 + 20 * index + 4 * number);
    const [tag, start, stored, length, checksum] = [field(0), field(1), field(2), field(3), field(4)];
    for (const [number, value] of [tag, checksum, offset, length].entries()) {
      directory.writeUInt32BE(value, 12 + 16 * index + 4 * number);
    }
    offset += length;
    const bytes = packed.subarray(start, start + stored);
    return stored < length ? inflateSync(bytes) : bytes;
  });
  return Buffer.concat([directory, ...tables]);
}
