/** The panel's own sentences. It runs without the dashboard, so it cannot use the pages' catalogue. */

const en = {
  title: 'Team board',
  tab: 'Board',
  open: 'Open the Team’s board in the side panel',
  loading: 'Opening the board…',
  noTeam: 'This session has no Team',
  noTeamAdvice: 'Its board appears here with its first task or teammate.',
  off: 'The panel is turned off',
  offAdvice: 'To turn it on, run:',
  notRunning: 'The dashboard is not running',
  notRunningAdvice:
    'Run this on the machine that runs dsh, with the same DSH_HOME. The board then appears here by itself.',
  unreachable: 'The dashboard cannot be reached from this browser',
  unreachableAdvice:
    'It is running, but does not load from the address below. Over SSH, forward its port and dsh Web’s under their own numbers. This panel keeps trying.',
};

const zh: typeof en = {
  title: '团队看板',
  tab: '看板',
  open: '在侧边栏中打开团队看板',
  loading: '正在打开看板…',
  noTeam: '此会话没有团队',
  noTeamAdvice: '有了第一个任务或队友后，看板就会显示在这里。',
  off: '面板已关闭',
  offAdvice: '如需开启，请运行：',
  notRunning: '仪表盘没有运行',
  notRunningAdvice: '请在运行 dsh 的机器上，用相同的 DSH_HOME 运行以下命令。看板随后会自动显示在这里。',
  unreachable: '此浏览器无法访问仪表盘',
  unreachableAdvice:
    '仪表盘正在运行，但无法从下面的地址加载。如果通过 SSH 访问，请按原端口号转发它和 dsh Web 的端口。面板会持续重试。',
};

export const WORDS = { en, zh };
