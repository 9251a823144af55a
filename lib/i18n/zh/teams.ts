/** The Teams page and its set-up guide. */
export const TEAMS = {
  'Copy: {text}': '复制：{text}',
  'Copied.': '已复制。',
  'Open logs': '打开日志',
  'Opening…': '正在打开…',
  'Choose files': '选择文件',
  'Choose a folder': '选择文件夹',
  Dismiss: '关闭提示',
  'The dashboard already reads <link>{title}</link> from a path of its own, so the dropped copy was ignored.':
    '仪表盘已从自己的路径读取 <link>{title}</link>，因此忽略了拖入的副本。',
  '<link>{title}</link> is already open from a copy that has got as far or further, so this one was ignored.':
    '<link>{title}</link> 已从进度相同或更新的副本打开，因此忽略了这一份。',
  '{count} of the dropped Teams were ignored, because they are already open.':
    '拖入的团队中有 {count} 个已经打开，因此被忽略。',
  '{name} was not opened: it could not be kept in the temporary folder ({cause}). Name it on the command line instead.':
    '未能打开 {name}：无法将它保存到临时文件夹（{cause}）。请改在命令行中指定。',
  'The files could not be read: {error}': '无法读取文件：{error}',
  'Opened {count} Teams. They are in the list above.': '已打开 {count} 个团队，见上方列表。',
  'Those logs were read, but none of them is the log of a Team’s Lead.':
    '日志已读取，但其中没有团队 Lead 的日志。',
  'That holds no dsh session log or exported ZIP.': '其中没有 dsh 会话日志或导出的 ZIP。',
  'Archived ({count})': '已归档（{count}）',
  Fork: '分叉',
  '{count, plural, one {# teammate} other {# teammates}}': '{count} 名队友',
  '{count, plural, one {# agent} other {# agents}} working': '{count} 个智能体运行中',
  'stopped with {count} open': '已停止，{count} 个任务未完成',
  '{count} in progress': '{count} 个进行中',
  '{count} ready': '{count} 个可开始',
  'Team mode off': '团队模式已关闭',
  'has warnings': '有警告',
  '{count, plural, one {# needs attention} other {# need attention}}': '{count} 项需要关注',
  'dsh 0.2.2 and later': 'dsh 0.2.2 及更高版本',
  'dsh 0.2.1': 'dsh 0.2.1',
  'dsh 0.1.5 to 0.2.0': 'dsh 0.1.5 至 0.2.0',
  'This dsh has a Team service that the bridge does not know. Update the dashboard.':
    '桥接插件无法识别此 dsh 的团队服务。请更新仪表盘。',
  'The way depends on your version of dsh': '开启方式取决于 dsh 的版本',
  'In dsh Web, open a session’s model menu and choose “Use Agent Teams”.':
    '在 dsh Web 中打开会话的模型菜单，选择“使用智能体团队”。',
  'In dsh Web, open Plugins and switch on Agent Teams. It needs no restart.':
    '在 dsh Web 中打开“插件”，开启“智能体团队”。无需重启。',
  'Add the Team package in the version that `dsh --version` prints or the nearest before it, and restart dsh.':
    '添加团队包，版本用 `dsh --version` 输出的版本或之前最接近的版本，然后重启 dsh。',
  '{name} was not opened: it is too large to drop. Name it on the command line instead.':
    '未能打开 {name}：文件太大，无法拖放。请改在命令行中指定。',
  '{name} was not opened: the dashboard answered {status}. Reload, and try again.':
    '未能打开 {name}：仪表盘返回了 {status}。请重新加载页面后重试。',
  '{name} was not opened: the dashboard did not answer.': '未能打开 {name}：仪表盘没有响应。',
  'The Teams cannot be listed': '无法列出团队',
  'Looking for logs…': '正在查找日志…',
  'Reading the logs, newest first: {read} of {found}': '正在读取日志，从最新的开始：{read}/{found}',
  'There are no sessions in {paths}.': '{paths} 中没有会话。',
  'No session has used Agent Teams in {paths}.': '{paths} 中还没有会话使用过智能体团队。',
  'A session appears here with its first task or teammate.': '会话有了第一个任务或队友，就会出现在这里。',
  'No Teams yet': '还没有团队',
  'No Teams in your own dsh yet': '你自己的 dsh 中还没有团队',
  'Four steps lead to the first one. Each is ticked off as you do it.':
    '只需四步即可建立第一个团队。每完成一步会自动打勾。',
  'The dashboard is reading `{paths}`. If a step stays open, `{command} doctor` says why.':
    '仪表盘正在读取 `{paths}`。如果某一步迟迟未完成，可运行 `{command} doctor` 查看原因。',
  'Connect the bridge': '连接桥接插件',
  'The bridge is installed.': '桥接插件已安装。',
  'The bridge in dsh is from another version of the dashboard. This replaces it.':
    'dsh 中的桥接插件来自其他版本的仪表盘。此命令会替换它。',
  'The bridge is a small dsh plugin that shows who is working, and lets you reassign tasks. Run this once, even while dsh runs.':
    '桥接插件是一个小型 dsh 插件，能显示谁在工作，并让你重新分配任务。此命令只需运行一次，dsh 运行时也可以。',
  'Set `DSH_HOME` to `{home}` for this command and for dsh.':
    '运行此命令和 dsh 时，请将 `DSH_HOME` 设为 `{home}`。',
  'Start dsh': '启动 dsh',
  'dsh {version} is connected.': 'dsh {version} 已连接。',
  'dsh is connected.': 'dsh 已连接。',
  'A dsh that is already running connects within seconds. If it does not, restart it.':
    '已在运行的 dsh 会在几秒内连接。如果没有连接，请重启它。',
  'Turn Agent Teams on': '开启智能体团队',
  'Agent Teams is on.': '智能体团队已开启。',
  'Ask for a Team': '让 dsh 组建团队',
  'Give a session in dsh Web a prompt like this one. It appears here with its first task or teammate.':
    '在 dsh Web 的会话中发送类似下面的提示词。有了第一个任务或队友，它就会出现在这里。',
  'Use Agent Teams to review this project: put three tasks on the board, and share them between two teammates.':
    '使用智能体团队审查这个项目：在任务看板上创建三个任务，分给两名队友。',
  'Opened one Team. <link>Go to it</link>': '已打开一个团队。<link>前往查看</link>',
  'Drop a review bundle, an exported ZIP, a session log or a folder of them on this page. They stay open until the dashboard stops.':
    '把审查包、导出的 ZIP、会话日志或装有它们的文件夹拖到此页面。它们会保持打开，直到仪表盘停止。',
};
