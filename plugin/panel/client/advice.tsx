import type { CSSProperties, ReactNode } from 'react';

const MUTED = 'var(--dsw-alias-label-secondary, GrayText)';
const BOX: CSSProperties = {
  margin: '18vh auto 0',
  maxWidth: 380,
  padding: 16,
  textAlign: 'center',
  fontSize: 13,
};
const CODE: CSSProperties = {
  padding: '5px 10px',
  border: '1px solid var(--dsw-alias-border-l2, GrayText)',
  borderRadius: 6,
  userSelect: 'all',
};

/** What stands in the board's place, and what to do about it. */
export function Advice({ title, text, code }: { title?: string; text: string; code?: string }): ReactNode {
  return (
    <div role="status" style={BOX}>
      {title && <h2 style={{ margin: 0, fontSize: 15, fontWeight: 600 }}>{title}</h2>}
      <p style={{ margin: '10px 0 16px', lineHeight: '20px', color: MUTED }}>{text}</p>
      {code && <code style={CODE}>{code}</code>}
    </div>
  );
}
