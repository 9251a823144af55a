export { TeamsPage as default } from '@/components/pages/teams-page';
