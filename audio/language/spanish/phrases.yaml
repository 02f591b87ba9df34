# What a caller says. Of a list, the first is what a terse caller says, and anyone who has to say it again.
caller:
  value: ["{}.", "Es {}."]
  quantity: ["{}.", "{}, por favor.", "Son {}."]
  option: ["{}.", "{}, por favor."]
  # A recogniser often loses a bare "sí", and hears "un agente" as "una gente".
  "true": ["Sí, así es."]
  "yes": ["Sí, correcto.", "Sí, es correcto.", "Sí, así es.", "Sí, exacto."]
  "no": ["No."]
  accept: ["Sí, por favor.", "Sí, adelante."]
  accept a person: ["Sí, por favor."]
  decline: ["No.", "No, gracias.", "No, muchas gracias."]
  correct: ["No, {}.", "No, perdone, {}.", "No, en realidad {}."]
  change: ["En realidad, {}.", "Perdone, he cambiado de idea, {}.", "Espere, en realidad {}."]
  wait: ["De acuerdo.", "Muy bien.", "De acuerdo, gracias."]
  pardon: ["¿Perdone?", "Perdone, ¿me lo puede repetir?", "No le he entendido."]
  escalate: ["Con un operador, por favor.", "¿Puedo hablar con una persona, por favor?", "Quiero hablar con un operador."]
  close: ["No, eso es todo.", "No, eso es todo, gracias.", "No, nada más, muchas gracias."]
  goodbye: ["Gracias, adiós."]
  and: [", y "]
  before: ["A ver.", "Espere, que lo tengo por aquí.", "Ah, pues, eh.", "Perdone, es que voy por la calle."]
  after: ["Muchas gracias.", "Vaya semana que llevo.", "Disculpe el ruido.", "Espero que le sirva."]
  personal: ["mi {} es {}"]
  nameless: ["es {}"]
  date: ["el {day} de {month}"]
  year: [" de {year}"]
  time: ["a las {}"]
  one o'clock: ["a la {}"]
# How to give a fact with its name. The first pattern that is found in the name decides.
naming:
  '^(días|idiomas)\b': "los {} son {}"
  '^(día|idioma|problema|tema|país|mes|interés)\b': "el {} es {}"
  '^\w*(as|iones|dades|noches)\b': "las {} son {}"
  '^\w*(a|ión|dad|tud|calle|clave|sucursal|sede)\b': "la {} es {}"
  '^\w*[eo]s\b': "los {} son {}"
  "": "el {} es {}"

# The rest is the glossary, by which a reply is put word by word into English for the judge and the caller to read.
# An entry is "Spanish = English". "a|b" are alternatives, and "{a|b}" is a choice inside one. The longest entry wins.

# "número de socio" is "member number".
compounds: número|código|fecha|hora|tipo|dígitos
links: de|del|de la|de su|de tu

# The endings of a verb. A form that is also a noun or a phrase below is read as that.
forms:
  ar: |
    ~ar = {do}; ~ar{lo|la|los|las} = {do} it; ~ar{le|te} = {do} you; ~arme|~arse|~ármel{o|a} = {do}
    ~ad{o|a|os|as} = {done}; ~ando = {doing}; ~ándo{le|te|lo|la} = {doing} you; ~é = I {done}; ~amos = we {done}
    ~ó|~aron = {done}; se {le |te |}{~ó|~aron} = it was {done}; ya {|le |te |lo |la }~amos = I have just {done}; ~aré = I will {do}; ~aremos = we will {do}
    ~aríamos = we might {do}; ~ar{á|án} = will {do}; ~o = I {do}; ~a|~e|~an|~en = {do}; ~as|~es|~ás = you {do}; ~{a|e|á}me = {do} me
    ¿ {lo |la |le |te |se lo |se la |te lo |te la |}{~o|~amos} = shall I {do}
    {|le |te |lo |la }acab{o|amos} de ~ar{|lo|la|le|te} = I have just {done}; {le|te|lo|la} ~é = I {done}
    procedido a ~ar = {done}; {|le |te |lo |la }{dejé|he dejado} ~ad{o|a} = I have {done}; ¿ me {~a|~as|~ás} = can you {do}
  er: |
    ~er = {do}; ~er{lo|la|los|las} = {do} it; ~er{le|te} = {do} you; ~erme|~erse = {do}; ~id{o|a|os|as} = {done}
    ~iendo = {doing}; ~í = I {done}; ~emos = we {do}; ~ió|~ieron = {done}; se {le |te |}{~ió|~ieron} = it was {done}
    ~eríamos = we might {do}; ~eré = I will {do}; ~eremos = we will {do}
    ~er{á|án} = will {do}; ~o = I {do}; ~e|~a|~en = {do}; ~es|~és = you {do}
    ¿ {lo |la |le |te |}{~o|~emos} = shall I {do}; acab{o|amos} de ~er{|lo|la|le|te} = I have just {done}
  ir: |
    ~ir = {do}; ~ir{lo|la|los|las} = {do} it; ~ir{le|te} = {do} you; ~irme|~irse = {do}; ~id{o|a|os|as} = {done}
    ~iendo = {doing}; ~í = I {done}; ~imos = we {done}; ~ió|~ieron = {done}; se {le |te |}{~ió|~ieron} = it was {done}
    ~iré = I will {do}; ~iremos = we will {do}; ~ir{á|án} = will {do}; ~o = I {do}; ~e|~a|~en = {do}; ~es = you {do}
    ¿ {lo |la |le |te |}{~o|~imos} = shall I {do}; acab{o|amos} de ~ir{|lo|la|le|te} = I have just {done}
# How a stem's last letter is written before an "e".
spellings: {gar: gu, car: qu, zar: c}

verbs: |
  pagar|abonar|liquidar|saldar = pay paid paying; cobrar|cargar|debitar = charge charged charging
  transferir|traspasar = transfer transferred transferring; depositar|ingresar = enter deposited entering
  retirar = withdraw withdrawn withdrawing; reembolsar|devolver|reintegrar = refund refunded refunding
  reservar|apartar = book booked booking; agendar|programar|concertar|citar = schedule scheduled scheduling
  reprogramar|reagendar|aplazar = reschedule rescheduled rescheduling; pedir|ordenar|encargar = order ordered ordering
  comprar|contratar = buy bought buying; renovar = renew renewed renewing; recargar|surtir = refill refilled refilling
  bloquear|congelar = block blocked blocking; suspender = suspend suspended suspending
  cancelar|anular = cancel cancelled cancelling; cerrar = close closed closing; quitar = remove removed removing
  eliminar|borrar = delete deleted deleting; desactivar = deactivate deactivated deactivating
  crear|generar = create created creating; abrir|levantar = open opened opening; presentar = file filed filing
  registrar|inscribir = register registered registering; enviar|mandar|remitir|despachar = send sent sending
  cambiar|modificar = change changed changing; actualizar = update updated updating; mover = move moved moving
  añadir|agregar = add added adding; restablecer|reiniciar = reset reset resetting; aplicar = apply applied applying
  activar = activate activated activating; desbloquear = unblock unblocked unblocking; emitir = issue issued issuing
  realizar|efectuar|hacer = make made making; procesar|tramitar|gestionar = process processed processing
  completar|finalizar = complete completed completing; confirmar = confirm confirmed confirming
  recibir = receive received receiving; aceptar = accept accepted accepting; aprobar|autorizar = approve approved approving
  anotar|apuntar = note noted noting; guardar = save saved saving; solicitar = request requested requesting
  reportar|denunciar = report reported reporting; rechazar|denegar = decline declined declining
  consultar|comprobar|revisar|checar|mirar = check checked checking; verificar|validar = verify verified verifying
  identificar = identify identified identifying; autenticar = authenticate authenticated authenticating
  buscar = search searched searching; encontrar|localizar = find found finding; obtener = get got getting
  listar = list listed listing; mostrar = show shown showing; calcular = calculate calculated calculating
  cotizar = quote quoted quoting; rastrear = track tracked tracking; leer = read read reading
  indicar|decir = tell told telling; facilitar|proporcionar|brindar = provide provided providing
  introducir|digitar|teclear = enter entered entering; pulsar|presionar|oprimir = press pressed pressing; marcar = dial dialled dialling
  deletrear = spell spelled spelling; elegir|escoger|seleccionar = choose chosen choosing
  repetir = repeat repeated repeating; entender|comprender = understand understood understanding
  escuchar = hear heard hearing; ayudar|atender = help helped helping; llamar = call called calling
  hablar = speak spoken speaking; esperar|aguardar = wait waited waiting; intentar|probar = try tried trying
  comunicar|conectar = connect connected connecting; derivar|canalizar = route routed routing
  pasar = pass passed passing; continuar|seguir = continue continued continuing; corregir = correct corrected correcting
  proceder = proceed proceeded proceeding; necesitar = need needed needing; usar|utilizar = use used using
  llegar = arrive arrived arriving; salir = leave left leaving; viajar|volar = travel travelled travelling
  regresar|volver = return returned returning; recoger = collect collected collecting; vivir = live lived living
  entregar = deliver delivered delivering; perder = lose lost losing; robar = steal stolen stealing
  tomar = take taken taking; acreditar = post posted posting; dictar = read read reading; costar = cost cost costing
  avisar|notificar = notify notified notifying; admitir|permitir = allow allowed allowing; cubrir = cover covered covering
  enlazar = connect connected connecting; llevar = bring brought bringing; asignar = assign assigned assigning
  fallar = fail failed failing; caducar|vencer|expirar = expire expired expiring; superar|exceder = exceed exceeded exceeding
  coincidir = match matched matching; terminar = end ended ending; alquilar|rentar = rent rented renting

# These also serve in the names of tools and arguments, so none is an English word too. A caller says the first.
nouns: |
  número = number; números = numbers; nombre = name; nombre completo|nombre y apellido{|s} = full name
  nombre de pila|primer nombre = first name; apellido{|s} = surname; fecha = date; día = day; días = days; hora|horario = time
  fecha de nacimiento = date of birth; nacimiento = birth; edad = age; dirección|domicilio = address; calle = street
  ciudad|localidad|municipio|población = city; código = code; código postal = zip code; país = country
  teléfono = phone; número de teléfono = phone number; celular|móvil = mobile; correo{| electrónico} = email
  importe|monto|cantidad de dinero = amount; cantidad = quantity; precio = price; costo|coste = cost; dinero = money
  saldo = balance; cuenta = account; cuentas = accounts; número de cuenta = account number; tarjeta = card
  número de tarjeta = card number; tarjeta de crédito = credit card; tarjeta de débito = debit card
  crédito = credit; débito = debit; efectivo = cash; ahorro{|s} = savings; corriente = checking; préstamo = loan
  cuenta de ahorro{|s} = savings account; cuenta corriente|cuenta de cheques = checking account; hipoteca = mortgage
  dígitos|cifras = digits; dígito = digit; contraseña = password; clave = passcode; nip = PIN
  {|número de }{documento|documento de identidad|dni|nif|nie|curp|cédula|identificación} = id number
  pasaporte = passport; referencia|folio|localizador = reference
  confirmación = confirmation; pago|abono = payment; pagos = payments; factura|recibo = bill; facturación = billing
  cobro = charge; comisión|recargo = fee; impuesto{|s} = tax; transferencia|traspaso = transfer; deuda|adeudo = balance due
  reembolso|devolución = refund; pedido|orden = order; pedidos = orders; compra = purchase; envío = shipment
  entrega = delivery; a domicilio = delivery; recogida = pickup; paquete = package; reserva|reservación = reservation
  cita|turno = appointment; citas = appointments; visita = visit; cancelación|anulación = cancellation; cambio = change
  cambios = changes; solicitud|petición|trámite|gestión = request; operación|transacción = transaction
  reclamación|reclamo|siniestro = claim; incidencia|reporte = ticket; caso = case; avería|falla = fault; póliza = policy
  contrato = contract; cliente = customer; socio|afiliado|miembro = member; usuario = user; paciente = patient
  pasajero = passenger; pasajeros = passengers; huéspedes|comensales|invitados = guests; personas = people
  número de personas = number of people; adultos = adults; niños = children; destinatario|beneficiario = recipient
  médico|doctora = doctor; especialidad = specialty; medicamento|medicina = medicine; receta = prescription
  farmacia = pharmacy; tienda = store; sucursal|oficina = branch; habitación = room; habitaciones = rooms; noche = night
  noches = nights; vuelo = flight; viaje = trip; billete|boleto|pasaje = ticket; billetes|boletos|pasajes|entradas = tickets
  asiento = seat; asientos|plazas = seats; maleta = bag; maletas = bags; equipaje = luggage; origen = origin
  destino = destination; salida = departure; llegada = arrival; regreso|vuelta = return; aeropuerto = airport
  coche|carro|vehículo = car; matrícula|placa{|s} = plate; marca = make; modelo = model; tamaño|talla = size
  producto = product; artículo = item; artículos = items; unidades = units; tipo = type; motivo|razón = reason
  servicio = service; tarifa = rate; línea = line; suscripción = subscription; contador|medidor = meter
  lectura = reading; mensaje = message; recordatorio = reminder; comprobante|justificante = receipt; bebida = drink
  agente = agent; asesor{|a}|gestor{|a} = adviser; operador{|a} = operator; ejecutiv{o|a}|representante = representative
  compañer{o|a} = colleague; especialista = specialist; técnico = technician; humano = human; equipo = team
  departamento = department; datos|información = details; dato = detail; problema = problem; sistema = system
  opción = option; opciones = options; llamada = call; semana = week; año = year; años = years; meses = months
  minutos = minutes; horas = hours; momento|instante = moment; estado = status; límite = limit; fondos = funds
  mascota = pet; zona|barrio = area; bolsa = bag; bolsas = bags; lugar = place; provincia = province
  expediente = file number; duración = length; moneda = currency; sabor = flavor; idioma = language
  disponibilidad = availability; método = method; forma de pago|método de pago = payment method; céntimos|centavos = cents
# Words that mean something else, or nothing, in the name of a tool.
in_names: dar|de = ; baja = cancel; alta = register

words: |
  ¿|¡|usted|ustedes|se|pues = ; el|la|los|las = the; un|una = a; unos|unas = some; de = of; del = of the; a = to
  al = to the; en = in; con = with; sin = without; para = for; por = for; desde = from; hasta = until; hacia = to
  entre = between; sobre = about; y|e = and; o|u|o bien = or; ni = nor; pero|sin embargo = but; porque|ya que = because
  así que|por lo que|entonces = so; aunque = although; que = that; si = if; sí = yes; no = no; cuando = when
  en cuanto|tan pronto como = as soon as; una vez{| que} = once; siempre {que|y cuando} = as long as
  a menos que|salvo que|a no ser que = unless; salvo|excepto = except; en caso de = in case of; solo|sólo|solamente = only
  antes{| de} = before; después{| de} = after; ya|ahora{| mismo}|ahorita|enseguida = now; {todavía|aún} = still
  {todavía|aún} no = not yet; también|además = also; nunca = never; nada = nothing; ning{ún|una|uno} = no; muy = very
  su|sus|tu|tus = your; mi|mis = my; nuestr{o|a|os|as} = our; me = me; yo = I; le|te|tú|les = you; lo = it; nos = us
  est{e|a|o} = this; es{e|a|o} = that; est{os|as} = these; otr{o|a} = another; otr{os|as} = other; mism{o|a} = same
  tod{o|a|os|as} = all; cada = each; más = more; menos = less; alg{ún|una|uno} = any; algo = anything; alguien = someone
  es|está = is; son|están = are; soy|estoy = I am; estamos|somos = we are; eres|estás = you are; ser|estar|sea = be
  fue|era|estaba = was; fueron = were; será|estará = will be; serán = will be; sería|serían = would be; sido = been
  queda|quedan = is; quedó|quedaron = has been; quedado = been; quedará|quedarán = will be; quedaría = would be
  {le|te} {queda|quedan} = you have left; hay = there is; no hay = there is no; no {es|está|queda} = is not
  no {son|están} = are not; no {fue|quedó} = was not
  {|ya }{|le |te |lo |la |se lo |se la |te lo |te la }he = I have; {|ya }{|le |te |lo |la |se lo |se la }hemos = we have
  no {|le |te |lo |la }{he|hemos} = I have not; ha = has; han = have; has = you have; no {ha|han} = has not
  {|ya }se {|le |te }{ha|han} = it has been; no se {|le |te }{ha|han} = it has not been; hech{o|a} = done; abiert{o|a} = opened
  devuelt{o|a} = refunded; hice|hicimos = I made; se hizo = it was made; {he|hemos} hecho = I have made; dicho = said
  {he|hemos} pedido = I have ordered; dad{o|a} de baja = cancelled; {|ya }{|le |te |lo |la }{di|dimos} de baja = I have cancelled
  {|ya }{|le |te |lo |la }{di|dimos} de alta|acab{o|amos} de dar{|le|te|lo|la} de alta = I have registered
  acab{o|amos} de dar{|le|te|lo|la} de baja = I have cancelled; domiciliad{o|a} = set up; ¿ mande = pardon
  se {|le |te }{cobró|cobraron|cargó|cargaron} = we have charged; no se {|le |te }{cobró|cobraron|cargó|cargaron} = we have not charged
  {dar|darme|darle|darlo|darla|darse} de baja|baja = cancel; dad{o|a} de alta = registered; dar{|me} de alta = register
  {|le |te |lo |la }{voy|procedo|paso} a = I will; {|le |te |lo |la }vamos a = we will; {va|van|vas} a = will
  quiero = I want; quisiera|quería|me gustaría = I would like; quiere|quieres|desea|deseas|querés|gusta|gustas = you want
  ¿ {quiere|quieres|desea|deseas|querés|gusta|gustas|le gustaría|te gustaría|le interesa|te interesa} = would you like
  ¿ {quiere|quieres|desea|deseas|querés} que {|le |te |lo |la |se lo |se la } = would you like me to
  {le|te} gustaría = would you like; prefiere|prefieres|preferís = do you prefer; necesita|necesitas = you need
  ¿ {necesita|necesitas} = do you need; necesit{o|amos|aré|aría} = I need; tengo = I have; tenemos = we have
  tiene|tienes|tenés|dispone de = you have; ¿ {tiene|tienes|tenés|dispone de|cuenta con} = do you have; tener = have
  no {tengo|tenemos} = I do not have; no {tiene|tienes} = you do not have; debería = should
  puedo|podemos = I can; puede|puedes|podés|podrá = you can; podría|podrías = could; ¿ {puedo|podemos} = can I
  ¿ {|me |me lo |me la }{puede|puedes|podría|podrías|podés} = can you; no {puedo|podemos|consigo|logro} = I cannot
  no {puede|puedes|se puede} = you cannot; no {pude|pudimos|logré} = I could not; no se pudo = it could not
  no {|le |te |lo |la }{he|hemos} {podido|logrado|conseguido} = I could not; no se ha podido = it could not
  no {es|ha sido|fue|será} posible = it is not possible; no {|le |te |lo |la }{entiendo|comprendo} = I do not understand
  no {|le |te |lo |la }{entendí|comprendí|escuché|oí} = I did not understand; no encuentro|no encontré = I cannot find
  no {coincide|coinciden} = does not match; no {consta|aparece|figura|existe} = is not found; vence = is due
  qué|¿ que = what; {cuál|cuáles}|¿ cual = which; {cuál|¿ cual} es = what is; cuáles son = what are; quién = who
  cuándo|¿ cuando = when; dónde|¿ donde = where; adónde|a dónde = to where; de dónde|desde dónde = from where
  cómo|¿ como = how; como = as; cuánt{o|a} = how much; cuánt{os|as} = how many; por qué = why; a qué hora = at what time
  cómo {se llama|te llamas|te llamás}|con quién {hablo|tengo el gusto} = what is your name; a nombre de = under the name
  a nombre de quién|a qué nombre = under what name; cuándo {nació|naciste} = what is your date of birth
  cuántos años {tiene|tienes} = what is your age; cuántos {son|serán|van a ser} = how many people
  diga|di|decí|responda|conteste = say; díga{me|nos}|dime|decime|indí{queme|came|quenos}|facilíteme|cuénteme|cuéntame = tell me
  deme|dame|pásame|regáleme|proporcióneme = give me; dar|darme = give me; decirme|indicarme|facilitarme = tell me
  confírm{eme|ame} = confirm; introduzca|ingrese|ingresa = enter; elija|elige|escoja = choose; repita|repite = repeat
  ¿ me {dice|dices|decís|indica|indicas|da|das|facilita|facilitas|proporciona|proporcionas|regala|regalas|pasas|comparte|compartes} = can you tell me
  ¿ me {confirma|confirmas} = can you confirm; {pulse|pulsa|presione|presiona|oprima|oprime}{| el} = press; marque = dial
  almohadilla|numeral|tecla de número = pound; asterisco = star; teclado = keypad; tecla = key; seguid{o|a|os} de = followed by
  {le|te|lo|la} {paso|transfiero|comunico|pongo|derivo|conecto} {con|a} = I am transferring you to
  {le|te|lo|la} {he|hemos} {pasado|transferido|comunicado|derivado} {con|a} = I have transferred you to
  {le|te|lo|la} {pasé|transferí|comuniqué|derivé} {con|a} = I have transferred you to
  por favor|porfa = please; {|muchas |mil }gracias = thank you; de nada|con {|mucho }gusto = you're welcome; hola = hello
  buenos días|buen día|buenas {tardes|noches} = hello; adiós|hasta {luego|pronto|la próxima}|chao|chau = goodbye
  que {tenga|tengas|pase|pases} {|un }{buen|excelente|lindo|feliz} día = have a good day; bienvenid{o|a} = welcome
  lo {siento|sentimos|lamento|lamentamos}|perdón|perdone|perdona|disculpe|disculpa = sorry; no se preocupe = no worries
  lamentablemente|desafortunadamente|por desgracia|me temo que = unfortunately; de nuevo|otra vez|nuevamente = again
  vale|de acuerdo|muy bien|bueno|dale|entendido = okay; perfecto|estupendo|genial|excelente|buenísimo|bárbaro|fenomenal = great; claro{| que sí}|por supuesto = sure
  listo = done; {todo|ya está} listo = all set; lista = ready; correct{o|a|os|as} = correct; incorrect{o|a|os|as}|mal = wrong
  bien = right; exacto|así es = exactly; verdad|cierto = right; ¿ {es|está} {correcto|bien|así}|¿ es correcta = is that correct
  ¿ {lo |}{confirma|confirmas|confirmás} = do you confirm; ¿ {le|te} {parece|va|viene|queda} bien = is that okay; adelante = go ahead
  ¿ {está|estás} de acuerdo = is that okay; ¿ {es usted|eres} = are you; para confirmar|{le|te} {confirmo|repito} = to confirm
  algo más|alguna otra cosa|alguna cosa más|otra cosa = anything else; nada más = nothing else; {eso es|es|sería} todo = that is all
  en qué {|le |te |lo |la }{puedo|podemos} {ayudar|ayudarle|ayudarte|ayudarlo|ayudarla|servirle} = how can I help you
  en qué más = what else; en su lugar = instead; en {lugar|vez} de = instead of; en realidad = actually; mejor dicho = I mean
  correctamente|con éxito|exitosamente|satisfactoriamente = successfully; válid{o|a} = valid; inválid{o|a} = invalid
  disponible{|s}|libre{|s} = available; pendiente{|s} = pending; insuficiente{|s} = insufficient; restante = remaining
  {terminad|acabad}{o|a} en|que {termina|acaba} en|{con |}terminación = ending in; últim{o|a|os|as} = last; primer{|o|a} = first
  próxim{o|a}|siguiente = next; anterior = previous; nuev{o|a} = new; actual = current; mínimo = minimum; complet{o|a} = full
  mensual = monthly; hoy = today; mañana = tomorrow; ayer = yesterday; pasado mañana = the day after tomorrow; mes = month
  {por|en|de} la mañana = in the morning; {por|en|de} la tarde = in the afternoon; {por|en|de} la noche = in the evening
  tarde = afternoon; esta noche = tonight; lunes = Monday; martes = Tuesday; miércoles = Wednesday; jueves = Thursday
  viernes = Friday; sábado = Saturday; domingo = Sunday; anteriormente = previously; normalmente = usually; hace = ago
  quizá{|s}|tal vez|a lo mejor|puede que|es posible que = maybe; probablemente|seguramente|es probable que = probably
  posiblemente = possibly; {creo|creemos|me parece} que = I think; supongo = I suppose; parece|al parecer = seems
  espero que = I hope; en {principio|teoría} = in theory; no estoy segur{o|a} = I am not sure; casi = almost
  {intentaré|trataré de|voy a intentar} = I will try to; parcialmente = partly; parte = part; la mitad = half
  pequeñ{o|a|os|as}|chic{o|a} = small; median{o|a|os|as} = medium; grande{|s} = large; doble = double; individual|sencill{o|a} = single
  básic{o|a} = basic; estándar = standard; ventana|ventanilla = window; pasillo = aisle; ida y vuelta = round trip
  mesa = table; cargo = charge; persona = person; titular = account holder; seguro = insurance; entrada = check in
  {|por }primera vez = first visit; sin efecto = cancelled; plata = money; ¿ tipo = around; much{o|a} = much; uno = one
  gratis|gratuit{o|a} = free; viene|vienes = come; va|van = is; menos el = except; segur{o|a} de = sure of; ¿ no ? = right?
  pasame|contame = tell me; deber = owe; debo = I owe; {le|te} debemos = we owe you; debe|debes = you owe
  {le|les|te|lo|los|la|las} esperamos = we expect you; nos vemos = see you; va en camino|está en camino = is on its way
  señor = Mr; señora = Mrs; dólares = dollars; español = Spanish; inglés = English; ver = see; saber = know; ir = go
