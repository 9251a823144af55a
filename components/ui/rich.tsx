import { createElement, Fragment, type ReactNode } from 'react';
import { formatOf, type Placeholders, type Sentence } from '@/lib/i18n/translate';

type Tags<Text> = Text extends `${string}</${infer Tag}>${infer Rest}` ? Tag | Tags<Rest> : never;
type Wrap = (inside: ReactNode) => ReactNode;

/** A whole sentence with elements in it. A placeholder takes an element, and a `<tag>` takes what wraps its words. */
export function rich<S extends Sentence>(
  sentence: S,
  values: Record<Placeholders<S>, ReactNode> & Record<Tags<S>, Wrap>,
): ReactNode {
  const filled = Object.entries<ReactNode | Wrap>(values).map(([name, value]): [string, ReactNode | Wrap] => [
    name,
    typeof value === 'function' ? (inside) => value(together(inside)) : value,
  ]);
  return together(formatOf(sentence).format<ReactNode>(Object.fromEntries(filled)));
}

/** As separate children, the parts need no keys. */
function together(parts: ReactNode): ReactNode {
  return Array.isArray(parts) ? createElement(Fragment, null, ...(parts as ReactNode[])) : parts;
}
