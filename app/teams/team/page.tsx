// A static export cannot have a page for each Team, so the server answers every `/teams/<id>` with this one.
export { TeamRoute as default } from '@/components/pages/team-route';
