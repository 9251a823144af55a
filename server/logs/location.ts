/** Where a log is kept, and what one read of it gives. All of it is plain data, which crosses to the worker. */
import type { SessionState } from '@/lib/session/fold';
import type { BridgeAddress } from '@/plugin/contract';
import type { Bundle } from './bundle-manifest';
import type { LogPosition, ParsedLog } from './parse-log';

export type LogLocation =
  /** Nothing of a `temporary` file is cached. */
  | { kind: 'file'; path: string; temporary?: boolean }
  | { kind: 'zip'; path: string; entry: string }
  | { kind: 'bridge'; address: BridgeAddress; sessionId: string };

export interface LogCursor extends LogPosition {
  /** Tells whether the log is still the one that was read. Without it, the next read starts again. */
  fingerprint?: string;
}

export const LOG_START: LogPosition = {
  offset: 0,
  contentBytes: 0,
  lineBreaks: 0,
  nextSeq: 0,
  lastEventAt: 0,
};

export interface ReadRequest {
  location: LogLocation;
  cursor?: LogCursor;
  skipSubagent?: boolean;
}

export interface LogRead extends ParsedLog {
  position: LogCursor;
  /** True when `events` follow the cursor that was given, and false when they start the log again. */
  continued: boolean;
}

/** Either the events that follow the cursor, or no events and the state of the whole log. */
export interface LogFold extends LogRead {
  state?: SessionState;
}

export interface FoundLog {
  /** Stays the same when a session moves to a file of a higher format. */
  key: string;
  location: LogLocation;
  /** How to name it to a person. */
  path: string;
  /** Changes whenever the content does. */
  stamp: string;
  modifiedAt: number;
  /** The review bundle that it is in. */
  bundle?: Bundle;
}
