export { NotFoundPage as default } from '@/components/pages/error-pages';
