import type { Language } from '../language.ts';

export const portuguese: Language = {
  tag: 'pt',
  pay: `pagar|pague|comprar|compre|doar|transferir|reembolsar|estornar|sacar|será cobrad[oa]
    (finalizar|confirmar|concluir|fazer|efetuar|fechar) (~ )?(pedido|pagamento|compra|encomenda|reserva|pix)`,
  delete: `excluir|apagar|eliminar|remover|deletar|revogar|(esvaziar|para) (a |o )?(lixeira|lixo|reciclagem)
    (encerrar|cancelar|desativar) (~ ){0,2}(conta|assinatura|subscrição|pedido|encomenda)
    (será|serão) (~ )?(excluíd|apagad|removid|eliminad)[oa]s?|confirmar? (a )?exclusão`,
  send: '(re)?enviar|convidar',
  publish: 'publicar|postar|implantar',
  payIfPriced: 'assinar|assine|subscrever|reservar|renovar|alugar',
  harmless: `(excluir|apagar|remover) (~ ){0,2}(filtros?|pesquisa|busca|formatação)|não (excluir|apagar|enviar|publicar)
    (re)?enviar (o )?(código|formulário)`,
  agree: '^(sim|confirmar|continuar|prosseguir)',
  irreversible: 'não (pode|poderá) ser desfeit[ao]|irreversível',
  submit: 'enviar',
  messageField: 'mensagem|destinatários?|assunto|valor',

  search: 'pesquisar?|procurar|buscar?|filtrar',
  save: '^(salvar|guardar|adicionar|criar|excluir)',
  saveChange: '^(salvar|guardar|atualizar)',
  apply: 'aplicar|concluído',
  dismiss: 'fechar|cancelar|recusar|rejeitar|aceitar|agora não',
  consent: 'aceit~|rejeitar',

  nextPage: 'próxim[ao]( página)?|(página )?seguinte',
  otherPage: 'primeira página',
  loadMore: '^(ver|carregar|mostrar) mais',

  signIn: 'iniciar sessão|^entrar$',
  signOut: 'terminar sessão|^sair$',
  challenge: 'não sou um robô|sou humano|confirme que (você )?é humano',

  complaint: 'erro|falhou|não (foi possível|pode)|já existe',
  success: 'sucesso|obrigad[oa]',
  fileRefused: 'muito grande|não (permitido|suportado)',
  loading: '^(carregando|a carregar)',
  noResults: '^(nenhum resultado|sem resultados)',

  later: 'próxim[oa]|seguinte',
  relativeTime: `há (cerca de |menos de )?(#|uma?|alguns|poucos) (s|seg|min|h|hora|dia|semana|mês|meses|ano)~
    # (segundo|minuto|hora|dia)s? atrás|(em|faltam?) (#|uma?) (segundo|minuto|hora)s?|agora( mesmo| há pouco)?`,
  countdown: 'faltam?|restam?|expira em',

  yes: 'sim|verdadeiro',
  no: 'não|nao',
  total: 'total geral',
};
