import type { Language } from '../language.ts';

export const indonesian: Language = {
  tag: 'id',
  pay: `bayar|membayar|beli|membeli|(pesan|donasi) sekarang|buat pesanan|tarik (dana|saldo|tunai)|kirim uang|kembalikan dana
    (konfirmasi|selesaikan) (pembayaran|pesanan|pembelian)`,
  delete: `hapus|menghapus|hapuskan|cabut|buang|hilangkan|(pindahkan ke|kosongkan) (tempat |tong )?sampah|(tutup|nonaktifkan) akun
    batalkan (pesanan|langganan)|akan dihapus`,
  send: 'kirim|kirimkan|mengirim|undang|mengundang',
  publish: 'terbitkan|menerbitkan|publikasikan|memp?ublikasikan|^posting$',
  payIfPriced: 'berlangganan|langganan|perpanjang|sewa|tingkatkan',
  harmless: `hapus (~ )?(filter|penyaringan|format|pencarian)|jangan (hapus|kirim)|kirim (ulang )?(kode|formulir)|(ongkos|biaya) kirim
    harga beli|jual beli|(belum|cara) bayar|undang-undang`,
  agree: '^(ya|iya|oke|konfirmasi|lanjutkan|lanjut|setuju)',
  irreversible: 'tidak (dapat|bisa) (dibatalkan|diurungkan|dikembalikan)',
  submit: 'kirim',
  messageField: 'pesan|penerima|subjek|nominal',

  search: 'cari|pencarian|saring|pratinjau',
  save: '^(simpan|tambah|tambahkan|buat|kirim|hapus)',
  saveChange: '^(simpan|perbarui)',
  apply: 'terapkan|selesai',
  dismiss: 'tutup|batal|tolak|terima|lewati',
  consent: 'terima|setuju',

  nextPage: '(halaman )?(berikutnya|selanjutnya)',
  otherPage: '(halaman )?sebelumnya|halaman (pertama|terakhir|#)',
  loadMore: '^(muat|tampilkan|lihat) lebih banyak',
  outOf: 'dari',
  results: 'hasil|entri',

  signIn: '^masuk$',
  signOut: '^keluar$',
  challenge: 'saya bukan robot',

  complaint: 'gagal|kesalahan|tidak valid|wajib diisi',
  success: '(?<!tidak )berhasil|terima kasih',
  loading: '^memuat',
  noResults: '^tidak ada (hasil|data)',

  dateField: 'tanggal',
  earlier: 'sebelumnya',
  later: 'berikutnya|selanjutnya',
  relativeTime:
    '(# |beberapa |se)(detik|menit|jam|hari|minggu|bulan) (yang )?lalu|dalam # (detik|menit|jam)|baru saja|sekarang',
  countdown: 'tersisa|sisa waktu|berakhir dalam',

  yes: 'ya',
  no: 'tidak',
};
