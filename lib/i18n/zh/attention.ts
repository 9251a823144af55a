/** What needs a person, and its settings. */
export const ATTENTION = {
  '{count} more': '另有 {count} 项',
  '{count} snoozed': '{count} 项已暂缓',
  Attention: '关注',
  'Show less': '收起',
  'Stopped with {count} open, {ago}': '{ago}停止，还有 {count} 个任务未完成',
  'Nothing needs attention': '没有需要关注的事项',
  'For 15 minutes': '15 分钟',
  'For an hour': '1 小时',
  'For a day': '1 天',
  'holds up {count}': '阻塞 {count} 个任务',
  'End the snooze': '取消暂缓',
  Snooze: '暂缓提醒',
  'An owner has stopped': '负责人已停止',
  'A running owner is quiet': '运行中的负责人没有动静',
  'A ready task is unclaimed': '可开始的任务无人认领',
  'A Team counts as abandoned': '团队视为已搁置',
  'Show desktop notifications': '显示桌面通知',
  'The browser has refused. Allow notifications for this site, and try again.':
    '浏览器已拒绝。请允许此网站发送通知，然后重试。',
  'In this browser, while a Team’s page is open. This takes effect at once.':
    '仅限此浏览器，且团队页面须保持打开。立即生效。',
  'Minutes to wait before saying that:': '以下情况持续多少分钟后提示：',
  'Default {minutes}': '默认 {minutes}',
  'The Lead is waiting for an approval': 'Lead 正在等待审批',
  'The Lead was last seen waiting for an approval': '据最后的记录，Lead 在等待审批',
  'The Lead is waiting for an answer': 'Lead 正在等待回答',
  'The Lead was last seen waiting for an answer': '据最后的记录，Lead 在等待回答',
  'The Lead’s last turn failed, with tasks still open': 'Lead 的上一轮次失败，仍有任务未完成',
  'Its turn is open, but nothing has been logged. A long command looks the same.':
    '轮次仍在进行，但没有新的日志。运行耗时较长的命令时也会如此。',
  'Its last words: “{words}”': '它最后说：“{words}”',
  'Its turn has ended, and dsh does not release a task by itself.':
    '它的轮次已结束，而 dsh 不会自行释放任务。',
  'It has taken no step since. dsh does not wake a new owner.': '此后它没有任何动作。dsh 不会唤醒新负责人。',
  '{task} is completed': '{task}（已完成）',
  '{task} is in progress with {name}': '{task}（{name} 进行中）',
  '{count, plural, one {{tasks} is} other {{tasks} are}} ready and unclaimed':
    '{count, plural, other {{tasks}}} 可开始，但无人认领',
  '{count, plural, one {{names} has stopped, and holds} other {{names} have stopped, and hold}} no task.':
    '{count, plural, other {{names}}} 已停止，且未持有任务。',
  '{blocker} was reopened under {tasks}': '{blocker} 被重新打开，而 {tasks} 已在其基础上开展',
  '{states}, on a result that may now change.': '{states}所依据的结果可能会改变。',
  '{names} may write {path} at once': '{names} 可能同时写入 {path}',
  'The write scopes of {tasks} overlap there.': '{tasks} 的写入范围在此重叠。',
  'Enter a number from 0 to {max}.': '请输入 0 到 {max} 之间的数字。',
  'Its turn was interrupted, and dsh does not release a task by itself.':
    '它的轮次被中断，而 dsh 不会自行释放任务。',
};
