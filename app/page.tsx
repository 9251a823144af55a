export { TeamsPage as default } from '@/components/teams/teams-page';
