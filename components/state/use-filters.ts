import type { Filters } from '@/lib/team/filters';
import { useParam } from './url-state';

export function useFilters(): Filters {
  return {
    text: useParam('text'),
    owner: useParam('owner'),
    state: useParam('state'),
    path: useParam('path'),
  };
}
