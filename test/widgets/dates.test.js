import { useGallery } from './gallery.js';

const { sets, leavesAlone, refuses } = useGallery();

// The third of April and the fourth of March are each other's mistake.
sets([
  ['antd-datepicker', ['fill', '#renewal', '2032-04-03'], '2032-04-03'],
  ['antd-datepicker', ['fill', '#renewal', '2029-11-05'], '2029-11-05'],
  ['antd-datepicker', ['fill', '#renewal', '03/04/2032'], '2032-04-03'],
  ['antd-datepicker-limited', ['fill', '#exam', '2032-06-21'], '2032-06-21'],
  ['antd-rangepicker', ['fill', '#stay', '2032-03-04 to 2032-03-10'], ['2032-03-04', '2032-03-10']],
  ['antd-rangepicker', ['fill', 'input[date-range=end]', '2032-02-20'], ['2032-02-06', '2032-02-20']],
  ['antd-timepicker', ['fill', '#alarm', '14:45'], '14:45'],
  ['flatpickr', ['fill', '#pickup', '2033-04-03'], '2033-04-03'],
  ['flatpickr-range', ['fill', '#leave', '2032-02-16 to 2032-03-02'], ['2032-02-16', '2032-03-02']],
  ['jquery-ui-datepicker', ['fill', '#visit', '3 April 2032'], '2032-04-03'],
  ['mui-datepicker', ['fill', '.MuiPickersInputBase-root', '2033-04-03'], '2033-04-03'],
  ['react-aria-datefield', ['fill', '#birth', '1985-04-03'], '1985-04-03'],
  ['react-datepicker', ['fill', '#departure', '2032-04-03'], '2032-04-03'],
]);

leavesAlone([
  ['flatpickr', ['fill', '#pickup', '2032-02-16']],
  ['react-aria-datefield', ['fill', '#birth', '1990-02-06']],
]);

refuses([
  ['antd-datepicker-limited', ['fill', '#exam', '2032-07-01'], '2032-06-14'],
  ['antd-datepicker-limited', ['fill', '#exam', '2032-06-02'], 'disabled'],
  ['jquery-ui-datepicker', ['fill', '#visit', '03/04/2032'], 'cannot tell the day from the month'],
]);
