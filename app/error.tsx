'use client';

export { CrashPage as default } from '@/components/shell/error-pages';
