/** The pages inside dsh Web, and the links to it. */
export const PANEL = {
  'Open this session in dsh Web': '在 dsh Web 中打开此会话',
  'Open its session': '打开其会话',
  'Back to this session’s Team': '返回此会话的团队',
  'Open in a new tab': '在新标签页中打开',
  'Or paste the link here:': '也可以把链接粘贴到这里：',
  'Sign in': '登录',
  'That is not one of the dashboard’s links. Copy the whole line from its terminal.':
    '这不是仪表盘的链接。请从它的终端复制完整的一行。',
};
