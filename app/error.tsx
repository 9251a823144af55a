'use client';

export { CrashPage as default } from '@/components/pages/error-pages';
