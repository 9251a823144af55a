/** The entry point of the thread that builds audits and reports. */
import { serveParent } from '@/server/remote-thread';
import { AuditBuilder } from './audit-builder';

serveParent(new AuditBuilder());
