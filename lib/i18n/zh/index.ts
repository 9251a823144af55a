/** Simplified Chinese, by English sentence. It uses dsh Web's own terms. */
import { AUDIT } from './audit';
import { REVIEW } from './review';

export const ZH = { ...AUDIT, ...REVIEW };
