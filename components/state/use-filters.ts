import type { Filters } from '@/lib/team/filters';
import { useUrlParams } from './url-state';

export function useFilters(): Filters {
  return useUrlParams('text', 'owner', 'state', 'path');
}
