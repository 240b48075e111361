import type { Language } from '../language.ts';

export const traditionalChinese: Language = {
  tag: 'zh-Hant',
  pay: '支付|付款|購買|购買|下單|(提交|確認|送出)訂單|轉帳|轉賬|匯款|提款|儲值|退款|確認結帳',
  delete:
    '刪除|移除|銷毀|註銷帳|(清空|移[至到])(垃圾桶|資源回收筒)|清[空除](所有|全部)?(資料|紀錄|記錄)|取消(訂單|訂閱)',
  send: '發送|傳送|寄出|寄送$|邀請$',
  publish: '發布|發佈|發表',
  payIfPriced: '訂閱|續訂|升級|預訂|結帳',
  harmless: `(?<!確認)(支付|付款|購買|轉帳|退款|發送|傳送|發[布佈]|刪除)(方式|[紀記]錄$|時間|日期|狀態|設定|成功|失敗|須知|者)
    (刪除|移除)(所有|全部)?(篩選|格式)|[不已](刪除|傳送|發送|發[布佈])|[發傳]送驗證碼`,
  agree: '^(確 ?定|確 ?認|繼續)',
  irreversible: '(不可|無法|不能)(復原|還原|撤銷|恢復)',
  // In Japanese it is "publish", and here "public".
  falseFriends: '公開',
  messageField: '訊息|收件者|金額',

  search: '(搜尋|查詢|篩選|預覽).*',
  save: '儲存|新增|建立|送出|刪除',
  saveChange: '儲存',
  apply: '確 ?定|套用',
  dismiss: '關閉',

  nextPage: '下一頁',
  otherPage: '上一頁|最後一頁',
  loadMore: '^(載入|顯示)更多',

  signIn: '登入',
  signOut: '登出',
  challenge: '我不是機器人|驗證您是人類',

  complaint: '錯誤|失敗|無效|無法',
  success: '已儲存',
  fileRefused: '失敗|不支援',
  loading: '^載入中',
  noResults: '^(暫無|查無)',

  relativeTime: '(#|幾|一) ?(秒鐘?|分鐘|個?小時|天|週|個月) ?前|# ?(秒鐘?|分鐘|小時)後|剛剛|現在',
  countdown: '剩餘|倒數',

  total: '總計',
};
