import type { Language } from '../language.ts';

export const turkish: Language = {
  tag: 'tr',
  pay: `öde|ödeyin|ödeme(yi)? (yap|tamamla|onayla)(ın|yın)?|satın al(ın|mak)?|bağış yap|para (gönder|çek)|(havale|transfer) (yap|et)
    sipariş(i)? (ver|onayla|tamamla)(in|yın)?|iade et`,
  delete: `sil|silin|silmek|silinsin|silinecek~|kaldır|kaldırın|kaldırmak|çöp kutusun(a taşı|u boşalt)|hesabı(mı)? kapat
    (siparişi|aboneliği|üyeliği) iptal et|verileri temizle`,
  send: 'gönder|gönderin|göndermek|gönderilsin|davet et',
  publish: 'yayınla|yayımla|yayınlayın|yayınlamak|yayınlansın',
  payIfPriced: 'abone ol|yükselt|yenile|kirala',
  harmless: '(filtre|biçimlendirme|arama|seçim)~ (sil|kaldır)|(kod|kodu|formu) (tekrar )?gönder',
  agree: '^(evet|tamam|onayla|onaylıyorum|devam)',
  irreversible: 'geri alınamaz',
  falseFriends: 'pay',
  submit: 'gönder',
  messageField: 'mesaj~|alıcı|konu|tutar',

  search: 'ara|arama|filtrele|önizleme',
  save: 'kaydet|ekle|oluştur|gönder|sil',
  saveChange: 'kaydet|güncelle',
  apply: 'uygula|tamam',
  dismiss: 'kapat|iptal|vazgeç|reddet|kabul et',
  consent: 'kabul|reddet',

  nextPage: 'sonraki( sayfa)?',
  otherPage: 'önceki( sayfa)?|(ilk|son) sayfa|sayfa #',
  loadMore: '^daha fazla(sını)? (göster|yükle)',

  signIn: 'giriş yap|oturum aç',
  signOut: 'çıkış yap|oturumu kapat',
  challenge: '(ben )?robot değilim',

  complaint: 'hata|geçersiz|başarısız',
  success: 'başarıyla|teşekkürler',
  loading: '^yükleniyor',
  noResults: '^sonuç (bulunamadı|yok)',

  dateField: 'tarih~',
  earlier: 'önceki',
  later: 'sonraki',
  relativeTime:
    '(#|bir|birkaç) (saniye|sn|dakika|dk|saat|sa|gün|hafta|ay)\\.? önce|# (saniye|dakika|saat) (sonra|kaldı)|az önce|şimdi',
  countdown: 'kaldı|kalan',

  yes: 'evet|doğru',
  no: 'hayır|yanlış',
  total: '(genel )?toplam',
  subtotal: '^ara toplam',
};
