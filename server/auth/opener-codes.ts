/** Codes for the link that is handed to the browser opener. Anyone can read that link in `ps`, so it holds no token. */
import { randomBytes } from 'node:crypto';

/** Long enough for a browser's first start. */
const LIFETIME_MS = 120_000;

export class OpenerCodes {
  private readonly expiries = new Map<string, number>();

  create(): string {
    for (const [code, expiry] of this.expiries) if (expiry <= Date.now()) this.expiries.delete(code);
    const code = randomBytes(32).toString('base64url');
    this.expiries.set(code, Date.now() + LIFETIME_MS);
    return code;
  }

  /** True once for each code, if it is in time. */
  spend(code: string): boolean {
    const expiry = this.expiries.get(code) ?? 0;
    this.expiries.delete(code);
    return Date.now() < expiry;
  }
}
