/** Takes a newcomer from an empty dashboard to a first Team, and ticks each step off as it is done. */
import clsx from 'clsx';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { DshWebLink } from '@/components/shell/dsh-web-link';
import { WithCode } from '@/components/ui/code';
import { t } from '@/lib/i18n/translate';
import type { Setup } from '@/lib/setup';
import { CopyLine } from './copy-line';
import { HowToTurnTeamsOn } from './teams-switch';

interface Step {
  title: string;
  /** What has been achieved. A step without it is still to do. */
  done?: string;
  help: ReactNode;
}

export function FirstSteps({
  setup,
  paths,
  hasCopies,
}: {
  setup: Setup;
  paths: string;
  hasCopies: boolean;
}): ReactNode {
  const steps = [connectStep(setup), startStep(setup), turnOnStep(setup), askStep()];
  const next = steps.find(({ done }) => !done);
  return (
    <section aria-labelledby="first-steps" className="py-2">
      <div className="flex h-7 items-center justify-between gap-4">
        <h2 id="first-steps" className="text-base font-semibold">
          {hasCopies ? t('No Teams in your own dsh yet') : t('No Teams yet')}
        </h2>
        <DshWebLink url={setup.dsh?.webUrl} />
      </div>
      <p className="mt-1 text-muted">
        {t('Four steps lead to the first one. Each is ticked off as you do it.')}
      </p>
      <ol className="mt-4 divide-y rounded-xl border bg-surface">
        {steps.map((step, index) => (
          <StepRow key={step.title} step={step} number={index + 1} isNext={step === next} />
        ))}
      </ol>
      <p className="mt-3 text-xs leading-5 wrap-anywhere text-muted">
        <WithCode
          text={t('The dashboard is reading `{paths}`. If a step stays open, `{command} doctor` says why.', {
            paths,
            command: setup.command,
          })}
        />
      </p>
    </section>
  );
}

function StepRow({ step, number, isNext }: { step: Step; number: number; isNext: boolean }): ReactNode {
  const { title, done, help } = step;
  return (
    <li aria-current={isNext ? 'step' : undefined} className="flex gap-3 px-4 py-3">
      <span
        aria-hidden
        className={clsx(
          'flex size-5 shrink-0 items-center justify-center rounded-full text-xs font-medium',
          done ? 'bg-good-soft text-good' : isNext ? 'bg-accent-solid text-white' : 'bg-hover text-muted',
        )}
      >
        {done ? <Check className="size-3" strokeWidth={3} /> : number}
      </span>
      <div className="min-w-0 flex-1 leading-5 wrap-anywhere text-muted">
        <h3 className="font-medium text-ink">{title}</h3>
        <p role="status">{done}</p>
        {!done && <div className="mt-0.5 space-y-2">{help}</div>}
      </div>
    </li>
  );
}

function connectStep({ bridge, command, otherHome }: Setup): Step {
  return {
    title: t('Connect the bridge'),
    done: bridge === 'installed' ? t('The bridge is installed.') : undefined,
    help: (
      <>
        <p>
          {bridge === 'incompatible'
            ? t('The bridge in dsh is from another version of the dashboard. This replaces it.')
            : t(
                'The bridge is a small dsh plugin that shows who is working, and lets you reassign tasks. Run this once, even while dsh runs.',
              )}
        </p>
        <CopyLine text={`${command} connect`} />
        {otherHome && (
          <p>
            <WithCode
              text={t('Set `DSH_HOME` to `{home}` for this command and for dsh.', { home: otherHome })}
            />
          </p>
        )}
      </>
    ),
  };
}

function startStep({ dsh }: Setup): Step {
  return {
    title: t('Start dsh'),
    done:
      dsh &&
      (dsh.version ? t('dsh {version} is connected.', { version: dsh.version }) : t('dsh is connected.')),
    help: (
      <>
        <p>{t('A dsh that is already running connects within seconds. If it does not, restart it.')}</p>
        <CopyLine text="dsh --profile web" />
      </>
    ),
  };
}

function turnOnStep({ dsh }: Setup): Step {
  return {
    title: t('Turn Agent Teams on'),
    // Where it is chosen for each session, that session is a Team at once, and this list is gone.
    done: dsh?.service === 'roster' ? t('Agent Teams is on.') : undefined,
    help: <HowToTurnTeamsOn dsh={dsh} />,
  };
}

function askStep(): Step {
  return {
    title: t('Ask for a Team'),
    help: (
      <>
        <p>
          {t(
            'Give a session in dsh Web a prompt like this one. It appears here with its first task or teammate.',
          )}
        </p>
        <CopyLine
          text={t(
            'Use Agent Teams to review this project: put three tasks on the board, and share them between two teammates.',
          )}
        />
      </>
    ),
  };
}
