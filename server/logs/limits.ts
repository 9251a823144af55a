/** Limits far above real use. Past one, reading stops with a warning instead of exhausting memory. */
const MIB = 1024 * 1024;

export const MAX_LINE_BYTES = 64 * MIB;
export const MAX_FRAME_BYTES = 256 * MIB;
export const MAX_LOG_BYTES = 2048 * MIB;
export const MAX_ZIP_ENTRIES = 50_000;
export const MAX_FOLDER_DEPTH = 8;

export function inMebibytes(bytes: number): string {
  return `${Math.round(bytes / MIB)} MiB`;
}
