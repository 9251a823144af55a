/** Reads a log's lines in order: one header, then events whose seq has no gap. */
import * as z from 'zod';
import { phrase } from '@/lib/i18n/translate';
import { NEWEST_KNOWN_FORMAT, type SessionEvent, type SessionHeader } from '@/lib/session/events';
import { BUNDLED_ROW, bundledEvents } from './bundled-rows';
import { LogError } from './problem';
import { headerSchema, translateEvent } from './translate';
import { timestamp } from '@/lib/timestamp';

export interface RowPosition {
  header?: SessionHeader;
  nextSeq: number;
  lineBreaks: number;
  lastEventAt: number;
}

/** Asks for the untranslated data of some events, which must not leave the reader as it is. */
export interface RowPicker {
  seqs: ReadonlySet<number>;
  onRow: (seq: number, data: unknown) => void;
}

const eventRow = z.object({
  type: z.string(),
  seq: z.int(),
  time: timestamp,
  data: z.unknown().optional(),
  surfaceOp: z.unknown().optional(),
  sourceEventSeqs: z.unknown().optional(),
});
/** In formats 0 and 1, one row can stand for a run of streamed chunks. */
const packedRow = z.object({
  seq0: z.int(),
  data: z.union([z.object({ texts: z.array(z.unknown()) }), z.object({ args: z.array(z.unknown()) })]),
});

const newerHeader = z.object({ type: z.literal('session'), version: z.number().gt(NEWEST_KNOWN_FORMAT) });

export const NOT_A_LOG = phrase('it is not a dsh session log in UTF-8');

export class RowParser {
  readonly events: SessionEvent[] = [];

  constructor(
    readonly position: RowPosition,
    private readonly options: { picker?: RowPicker; isLazy: boolean },
  ) {}

  accept(row: unknown): void {
    if (row === null) return;
    const { position } = this;
    const { picker, isLazy } = this.options;
    const { header } = position;
    if (!header) {
      position.header = headerSchema.safeParse(row).data;
      if (!position.header) throw unreadableHeader(row);
      position.lastEventAt = position.header.createdAt;
      return;
    }

    const event = eventRow.safeParse(row).data;
    if (event) {
      const { type, seq, time, data, surfaceOp, sourceEventSeqs } = event;
      const isBundled = type === BUNDLED_ROW;
      // A bundle leaves out the rows that hold nothing of use, and its checksums vouch for the rest.
      if (isBundled) position.nextSeq = Math.max(position.nextSeq, seq);
      this.advance(header, seq, 1);
      if (picker?.seqs.has(seq)) picker.onRow(seq, data);
      position.lastEventAt = Math.max(position.lastEventAt, time);
      const first: unknown = Array.isArray(sourceEventSeqs) ? sourceEventSeqs[0] : undefined;
      const sourceSeq = typeof first === 'number' ? first : undefined;
      const envelope = { sessionId: header.id, replaces: surfaceOp instanceof Object, sourceSeq };
      const bodies = isBundled ? bundledEvents(data) : translateEvent(type, data, envelope);
      if (!bodies)
        throw new LogError(
          'LOG_DAMAGED',
          phrase('line {line} is not a dsh event', { line: position.lineBreaks + 1 }),
        );
      for (const body of bodies) {
        // A body is always a fresh object, and copying one works out its lazy fields.
        const place = { sessionId: header.id, format: header.format, seq, time };
        this.events.push(Object.assign(isLazy ? body : { ...body }, place));
      }
      return;
    }

    const packed = packedRow.safeParse(row).data;
    if (packed) {
      this.advance(
        header,
        packed.seq0,
        ('texts' in packed.data ? packed.data.texts : packed.data.args).length,
      );
    } else if (row === undefined || header.format <= NEWEST_KNOWN_FORMAT) {
      const what = row === undefined ? 'line {line} is not JSON in UTF-8' : 'line {line} is not a dsh event';
      throw new LogError('LOG_DAMAGED', phrase(what, { line: position.lineBreaks + 1 }));
    }
  }

  private advance(header: SessionHeader, seq: number, count: number): void {
    const { nextSeq, lineBreaks } = this.position;
    // A newer format may have kinds of row that we skip, which would look like gaps.
    if (seq < nextSeq || (seq > nextSeq && header.format <= NEWEST_KNOWN_FORMAT)) {
      throw new LogError(
        'LOG_SEQ_GAP',
        phrase('line {line} has seq {seq} where {due} is due', { line: lineBreaks + 1, seq, due: nextSeq }),
      );
    }
    this.position.nextSeq = seq + count;
  }
}

function unreadableHeader(row: unknown): LogError {
  const format = newerHeader.safeParse(row).data?.version;
  return format === undefined
    ? new LogError('NOT_A_LOG', NOT_A_LOG)
    : new LogError(
        'FORMAT_NEWER',
        phrase('it is in log format {format}, whose header this version does not know', { format }),
      );
}
