import type { Language } from '../language.ts';

export const spanish: Language = {
  tag: 'es',
  pay: `pagar|pague|comprar|compra ahora|donar|transferir|reembolsar|cobrar|retirar (fondos|dinero)|se (le |te )?cobrará
    (realizar|confirmar|finalizar|tramitar|completar|hacer) (~ )?(pedido|pago|compra|reserva|transferencia)`,
  delete: `elimin(ar|arl[oa]s?|e)|borrar(l[oa]s?)?|suprimir|quitar|destruir|revocar|dar(se|me)? de baja|(vaciar|a) (la )?papelera
    (cerrar|cancelar|desactivar|anular) (~ )?(cuenta|suscripción|pedido|reserva)|se (eliminar|borrar)án?`,
  send: '(re)?enviar|envíe|mandar|invitar',
  publish: 'publicar|desplegar en',
  payIfPriced: 'suscrib~|reservar|renovar|alquilar|contratar|confirmar',
  harmless: `(eliminar|borrar|quitar) (~ ){0,2}(filtros?|búsqueda|formato)|(borrar|quitar) (la )?selección
    no (eliminar|borrar|enviar|publicar)|(re)?enviar (el )?(código|formulario)`,
  agree: '^(sí|si|aceptar|confirmar|continuar|de acuerdo|vale)',
  irreversible: 'no se (puede|podrá) deshacer|es irreversible',
  submit: 'enviar',
  messageField: 'mensaje|destinatarios?|asunto|importe|monto',

  search: 'buscar|búsqueda|filtrar|aplicar filtros?|vista previa',
  save: '^(guardar|enviar|eliminar|añadir|agregar|crear)',
  saveChange: '^(guardar|actualizar)',
  apply: 'aplicar|aceptar|listo',
  dismiss: 'cerrar|cancelar|rechazar|aceptar|ahora no',
  consent: 'acept~|rechazar',

  nextPage: '(página )?siguiente',
  otherPage: '(página )?anterior|(primera|última) página|página #',
  loadMore: '^(ver|cargar|mostrar) más',
  rangeTo: 'al?',
  pageOrStep: 'página',
  outOf: 'de',
  results: 'resultados|registros',

  signIn: 'iniciar[- ]sesi[oó]n',
  signOut: 'cerrar[- ]sesi[oó]n',
  challenge: 'no soy un robot|soy humano|verifi(que|ca) que (usted )?(es|eres) (un ser )?humano',

  complaint: 'inválid[oa]|no (se )?(pudo|puede|es válid[oa])|obligatori[oa]|ya existe',
  success: 'éxito|gracias',
  fileRefused: 'demasiado grande|no (permitido|admitido)',
  loading: '^(cargando|buscando)',
  noResults: '^sin resultados',

  dateField: 'fecha',
  earlier: 'anterior',
  later: 'siguiente',
  relativeTime: `hace (menos de |alrededor de )?(#|un[oa]?s?) (s|seg|min|h|hora|d|día|semana|mes|año|momento|instante)~
    (en|dentro de|quedan?) (#|un[oa]?s?) (s|segundos?|min|minutos?|h|horas?)|(justo )?ahora( mismo)?`,
  countdown: 'quedan?|restantes?|(caduca|expira) en',

  yes: 'sí|si|verdadero',
  no: 'falso',
  total: 'suma',
};
