#include "filter/prose/languages.hpp"

namespace tabook::prose {
namespace {

constexpr Language english{"en", false, R"(
number: one/single two three four five six seven eight nine ten eleven twelve;
filler: of to from by on in your yourself score scores current more extra further additional lost now also too
  immediately still must have_to instantly again is are re ve was were do did does has been get comes s than as this
  that it them here there however so yes both only just please already level levels value values amount
  with rolled scored thrown six_sided merely promptly quickly down_in down_on;
article: a an the some; you: you; also: and but plus as_well_as along_with containing holding; either: or nor;
no: not no never without neither don_t didn_t doesn_t haven_t aren_t weren_t isn_t cannot can_t; pause: then;
when: if should_you; otherwise: otherwise else;
wish: wish want prefer decide choose like rather dare think intend; may: may can could have_the_option;
hedge: each every per until unless while whilst whenever when will would ll might duration either instead except
  up_to any_time anytime twice half double temporarily during this_combat this_fight this_battle this_encounter
  from_now future
  next remainder for_the_rest coming forthcoming upcoming ensuing for_the_following for_this for_now;
gain: gain add regain restore recover receive increase raise heal earn; filler: restores adds as_if even_if see_if wonder_if;
lose: lose deduct subtract reduce decrease cross_off erase suffer have_lost will_lose losing loss_of; lose you: costs_you costing_you; lose less: lower;
find: find discover take pick_up pocket collect pull_out are_given note note_down record write_down;
find you: gives_you hands_you turns_up reveals; worth: worth cost costs price fee for owe bet stake sell sells;
pay: pay spend give offer bribe buy hand_over; points: point points; initial: initial starting original maximum;
that_many: that_many this_many that_number this_number that_amount this_amount that_much the_number_rolled
  the_result the_total;
have: have possess own carry carrying wearing have_got ve_got in_possession in_your_possession;
roll: roll throw; result: roll throw result total number sum the_number_rolled the_result the_total that_number
  this_number;
die: die dice; compare: compare comparing against; test: test try saving_roll;
success: lucky skilful skillful strong fearless succeed successful pass succeeded passed make_it; failure: unlucky unskilful unskillful weak fearful fail failed unsuccessful;
win: win won defeat defeated kill killed slay beat overcome vanquish victorious destroy survive prevail triumph;
alive: alive survive survived live; less: less fewer under below smaller; more: more greater higher over above exceeds;
equal: equal equals same; less equal: at_most up_to; more equal: at_least;
through: to through; between: between; odd: odd; even: even;
round: round rounds attack_strength wounds_you wound_you hits_you first_attack; after: after; flee: escape flee evade run_away;
together: together simultaneously same_time at_once each_round each_attack_round; singly: at_a_time one_by_one in_turn
  one_after;
death: adventure_ends adventure_is_over adventure_has_ended adventure_is_at_an_end quest_ends quest_is_over
  quest_has_ended quest_has_come_to_an_end adventure_has_come_to_an_end mission_ends mission_is_over journey_ends_here
  life_ends you_are_dead you_have_died you_die you_will_die you_are_killed killing_you kills_you your_death
  you_have_failed game_over;
victory: you_have_won congratulations you_have_succeeded you_are_victorious;
note: note_this_number note_this_paragraph note_this_section note_this_reference note_of_this_number
  note_of_this_paragraph note_of_this_section note_of_this_reference note_down_this note_the_number_of_this
  note_of_the_number_of_this remember_this_number remember_this_paragraph remember_this_section;
back: number_you_noted paragraph_you_noted section_you_noted reference_you_noted number_that_you_noted noted_number
  noted_paragraph noted_section noted_reference;
begin: start begin set_out; with: with;
sheet: adventure_sheet character_sheet action_chart equipment_list your_sheet your_equipment your_possessions your_inventory;
filler codeword: codeword code_word word; luck: luck; meal: provision provisions meal meals ration rations;
money: gold_piece gold_pieces gold_coin gold_coins gold_crown gold_crowns silver_piece silver_pieces silver_coin
  silver_coins gold gp coin coins crown crowns shard shards credit credits;)"};

constexpr Language czech{"cs", true, R"(
number: jeden/jednu/jednou/jedna/jedno dva/dvě/dvěma tři/třemi čtyři/čtyřmi pět šest sedm osm devět deset jedenáct dvanáct;
filler: si se z ze od k ke na o své svou svůj svoji svého svých svému tvé tvá tvůj tvoje teď nyní ihned musíš také
  ještě je jsi než ti li ano další měl měla; you: ty; also: a ale; either: nebo či; no: ne nemáš neměl; pause: pak;
when: pokud jestli jestliže když; otherwise: jinak; wish: chceš rozhodneš raději; may: můžeš smíš;
hedge: každ* dokud kdykoli* během dobu buď dočasně
  příšt* následujíc* zbytek;
gain: přičti připočti získáváš získej přidej obnov zvyš připiš; lose: odečti ztrácíš sniž uber škrtni odepiš;
find: najdeš nacházíš nalezneš vezmi bereš dostáváš zapiš; worth: stojí cen* za; pay: zaplať zaplatit zaplatíš dát; points: bod body bodů;
initial: počáteční původní; that_many: tolik; have: máš vlastníš neseš nemáš; roll: hoď hodíš hodil;
result: padne padlo padla výsledek součet číslo hodíš hodil; die: kostkou kostkami; compare: porovnej;
test: zkus vyzkoušej otestuj; success: máš_štěstí měl_štěstí uspěješ uspěl; failure: smůlu neuspěješ neuspěl;
win: vyhraješ zvítězíš porazíš zabiješ; alive: naživu žiješ přežiješ; less: menší nižší méně; more: větší vyšší více víc;
equal: roven rovno rovný stejn*; more equal: alespoň aspoň; through: až; between: mezi; odd: lich*; even: sud*;
round: kolo kole kola kolech kol; after: po; flee: utéct uteč uprchnout; together: současně najednou; singly: postupně po_jednom;
death: dobrodružství_končí dobrodružství_zde_končí dobrodružství_tu_končí jsi_mrtev jsi_mrtvý umíráš;
victory: zvítězil_jsi vyhrál_jsi; note: poznamenej_si_toto_číslo zapiš_si_toto_číslo poznamenej_si_číslo_tohoto;
back: poznamenané_číslo; begin: začínáš; with: s se;
sheet: list*_postavy deník*_dobrodruha;
filler codeword: heslo; luck: štěstí; meal: jídl* zásob*; money: zlaťák* zlaté zlatých zlatý;)"};

constexpr Language german{"de", true, R"(
number: eins/einen/einem/eine/ein zwei drei vier fünf sechs sieben acht neun zehn elf zwölf;
filler: von vom zu zum zur an um auf mit dein* dir dich ihr ihre ihrer ihrem ihren jetzt nun sofort musst müssen auch
  noch ist bist sind war als wie es ja weitere zusätzlich* wert dabei hattest gewürfelt ab hinzu lies;
article: der die das den dem ein eine einen einem; you: du sie; also: und aber sowie; either: oder;
no: nicht kein* nein ohne; pause: dann so; when: wenn falls; otherwise: sonst ansonsten andernfalls;
wish: willst möchtest wollen möchten lieber entscheidest; may: kannst darfst können dürfen;
hedge: jede* pro solange während dauer wirst entweder vorübergehend diesen_kampf
  nächst* rest kommenden;
gain: erhältst erhalte gewinne gewinnst addiere addieren erhöhe erhöhen bekommst zähle;
lose: verlierst verliere verlieren ziehe zieh abziehen subtrahiere verringere reduziere streiche;
find: findest finden nimmst nimm nehmen notiere; worth: kostet kosten preis wert für; pay: zahle zahlst zahlen bezahl* geben; points: punkt punkte punkten;
initial: anfangswert ausgangswert; that_many: so_viele entsprechend_viele; have: hast haben besitzt besitzen trägst;
roll: würfle würfele wirf würfeln werfen würfelst; result: ergebnis summe zahl wurf augenzahl würfelst bei;
die: würfel würfeln; compare: vergleiche; test: versuche teste prüfe versuchen testen;
success: glück_hast hast_du_glück glück_haben haben_sie_glück glück_hattest erfolg erfolgreich bestehst;
failure: pech kein_glück scheiterst misslingt; win: gewinnst siegst besiegst besiegt tötest; alive: lebst überlebst leben;
less: kleiner niedriger weniger unter; more: größer höher mehr über; equal: gleich; less equal: höchstens;
more equal: mindestens; through: bis; between: zwischen; odd: ungerade*; even: gerade*;
round: runde runden kampfrunde* angriffsstärke kampfstärke; after: nach; flee: flieh* flucht; together: gleichzeitig zugleich;
singly: nacheinander; death: abenteuer_endet endet_dein_abenteuer abenteuer_ist_zu_ende abenteuer_ist_hier_zu_ende
  du_bist_tot du_stirbst; victory: du_hast_gewonnen glückwunsch;
note: notiere_diese_nummer notiere_dir_diese_nummer merke_dir_diese_nummer notiere_dir_die_nummer_dieses;
back: notierten_nummer notierten_abschnitt; begin: beginnst startest; with: mit;
sheet: abenteuerblatt* aktionsblatt* ausrüstungsliste;
filler codeword: codewort; luck: glück; meal: proviant mahlzeit* ration*;
money: goldstück* goldmünze* goldkrone* gold;)"};

constexpr Language spanish{"es", false, R"(
number: uno/un/una dos tres cuatro cinco seis siete ocho nueve diez once doce;
filler: de del a al en con tu tus su sus te puntuación actual más ahora también debes todavía aún es son eres estás has
  que sí así lo; article: el la los las un una; you: tú usted; also: y e pero; either: o u; no: no sin ni;
pause: entonces; when: si; otherwise: de_lo_contrario en_caso_contrario en_otro_caso;
wish: quieres deseas prefieres decides; may: puedes; hedge: cada hasta mientras durante cuando este_combate
  próxim* siguiente resto;
gain: ganas gana suma súmate añade recuperas recupera recibes aumenta; lose: pierdes pierde resta réstate reduce descuenta tacha;
find: encuentras coges coge tomas anota; worth: cuesta precio vale por; pay: paga pagas pagar pagarle dar darle; points: punto puntos; initial: inicial;
that_many: esa_cantidad ese_número otros_tantos; have: tienes posees llevas; roll: tira lanza sacas obtienes;
result: resultado total número suma sale sacas obtienes; die: dado dados; compare: compara; test: prueba tienta;
success: tienes_suerte afortunado éxito superas; failure: no_tienes_suerte mala_suerte desafortunado fallas fracasas;
win: ganas vences derrotas matas; alive: vivo vida sobrevives; less: menor inferior menos; more: mayor superior más;
equal: igual; more equal: al_menos; through: a al; between: entre; odd: impar; even: par;
round: asalto asaltos ronda rondas fuerza_de_ataque; after: tras después; flee: huir huye escapar; together: a_la_vez simultáneamente;
singly: uno_a_uno de_uno_en_uno uno_por_uno;
death: aventura_termina termina_tu_aventura aventura_acaba aventura_ha_terminado has_muerto estás_muerto mueres;
victory: has_ganado enhorabuena; note: anota_este_número anota_el_número_de_est*; back: número_que_anotaste número_anotado;
begin: empiezas comienzas; with: con;
sheet: hoja_de_aventura hoja_de_personaje;
filler codeword: palabra_clave; luck: suerte; meal: provisión provisiones comida comidas ración raciones;
money: moneda_de_oro monedas_de_oro pieza_de_oro piezas_de_oro moneda monedas;)"};

constexpr Language french{"fr", false, R"(
number: un/une deux trois quatre cinq six sept huit neuf dix onze douze;
filler: de d du des à au aux en votre vos ton ta tes total actuel supplémentaire supplémentaires maintenant aussi
  également encore toujours devez dois est êtes es sont que qu ne n ce c il oui le_cas obtenu donc compris y
  tout_de_même néanmoins cependant en_revanche aussitôt immédiatement;
article: le la l les un une; you: vous tu; also: et mais ainsi_que contenant; either: ou; no: pas non sans ni aucun*;
pause: alors; when: si s_il en_cas; filler: comme_si si_bien que_si même_si; otherwise: sinon dans_le_cas_contraire autrement;
wish: voulez souhaitez préférez décidez désirez choisissez veux; may: pouvez peux possibilité;
hedge: chaque chacun* tant_que jusqu pendant durée lorsque quand à_moins soit ce_combat fois
  prochain* reste;
gain: gagnez gagnes ajoutez ajoute récupérez regagnez reprenez augmentez recevez;
lose: perdez perds retirez ôtez déduisez réduisez enlevez diminuez rayez soustrayez; lose you: vous_coûte;
find: trouvez trouves découvrez prenez ramassez notez inscrivez empochez; worth: coûte coûtent prix vaut valant valent valeur pour contre; pay: payez payer donner offrir;
points: point points; initial: départ initial; that_many: autant; that_many result: le_chiffre_obtenu le_nombre_obtenu; have: avez as possédez portez disposez en_possession;
roll: lancez jetez lance obtenez faites tirez; result: résultat chiffre nombre somme total obtenez faites tirez;
die: dé dés; compare: comparez; test: tentez testez tente;
success: habile chanceux chanceuse réussissez succès réussite; failure: malhabile malchanceux malchanceuse échouez échec;
win: vainqueur victoire victorieux gagnez tuez terrass* vaincre battez triomphez; alive: vivant vie survivez;
less: inférieur* moins; more: supérieur* plus; equal: égal* égaux; more equal: au_moins; through: à; between: entre;
odd: impair; even: pair; round: assaut assauts force_d_attaque manche; after: après; flee: fuir fuite fuyez;
together: simultanément même_temps priorité; singly: un_après_l_autre une_après_l_autre un_par_un tour_de_rôle;
death: aventure_se_termine aventure_s_achève aventure_est_terminée aventure_prend_fin se_termine_votre_aventure
  s_achève_votre_aventure vous_êtes_mort vous_mourez mission_a_échoué; victory: vous_avez_gagné félicitations;
note: notez_ce_numéro notez_le_numéro_de_ce; back: numéro_noté paragraphe_noté numéro_que_vous_avez_noté; begin: commencez débutez partez; with: avec;
sheet: feuille_d_aventure;
filler codeword: mot_de_passe; luck: chance;
meal: provision provisions repas ration rations; money: pièce_d_or pièces_d_or couronne couronnes;)"};

constexpr Language italian{"it", false, R"(
number: uno/un/una due tre quattro cinque sei sette otto nove dieci undici dodici;
filler: di d da dal dalla dai del della a al alla ai in con tuo tua tuoi punteggio attuale altri ora anche devi ancora è
  sei sì ti ne; article: il lo la l i gli le un uno una; you: tu; also: e ed ma; either: o oppure;
no: non no senza né; pause: allora; when: se; otherwise: altrimenti in_caso_contrario;
wish: vuoi desideri preferisci decidi; may: puoi; hedge: ogni finché mentre durante durata quando questo_combattimento
  prossim* resto;
gain: guadagni guadagna aggiungi recuperi recupera ricevi aumenta; lose: perdi sottrai togli riduci cancella detrai;
find: trovi prendi raccogli annota segna; worth: costa prezzo vale per; pay: paga paghi pagare dare; points: punto punti; initial: iniziale;
that_many: altrettanti quel_numero; have: hai possiedi porti; roll: tira lancia ottieni;
result: risultato totale numero somma esce ottieni; die: dado dadi; compare: confronta; test: tenta metti_alla_prova prova;
success: fortunato fortunata successo riesci; failure: sfortunato sfortunata fallisci;
win: vinci sconfiggi uccidi batti; alive: vivo vita sopravvivi; less: minore inferiore meno; more: maggiore superiore più;
equal: uguale; more equal: almeno; through: a; between: tra fra; odd: dispari; even: pari;
round: assalto assalti round forza_d_attacco; after: dopo; flee: fuggi* fuga scappare; together: insieme contemporaneamente;
singly: alla_volta uno_dopo; death: avventura_finisce avventura_termina avventura_è_finita sei_morto muori;
victory: hai_vinto congratulazioni; note: annota_questo_numero annota_il_numero_di_questo; back: numero_annotato;
begin: inizi cominci parti; with: con;
sheet: scheda_d_avventura foglio_d_avventura registro_di_guerra;
filler codeword: parola_chiave; luck: fortuna; meal: provvista provviste pasto pasti razione razioni;
money: moneta_d_oro monete_d_oro pezzo_d_oro pezzi_d_oro corona corone moneta monete;)"};

constexpr Language polish{"pl", true, R"(
number: jeden/jedną/jedna/jedno dwa/dwie/dwiema/dwoma trzy/trzema cztery pięć sześć siedem osiem dziewięć dziesięć
  jedenaście dwanaście;
filler: od do z ze o na sobie swoj* swej twoj* twój twej teraz natychmiast musisz także też jeszcze jest jesteś niż tak
  to; you: ty; also: i oraz a ale; either: lub albo; no: nie bez; pause: wtedy; when: jeśli jeżeli;
otherwise: w_przeciwnym_razie w_przeciwnym_wypadku inaczej; wish: chcesz wolisz decydujesz; may: możesz;
hedge: każd* dopóki podczas czas gdy kiedy tej_walki
  następn* najbliższ* reszt*; gain: dodaj zyskujesz odzyskujesz otrzymujesz zwiększ dopisz;
lose: odejmij tracisz zmniejsz skreśl wykreśl; find: znajdujesz bierzesz weź zabierasz zapisz;
worth: kosztuj* cen* wart* za; pay: zapłać płacisz zapłacić dać; points: punkt punkty punktów; initial: początkow*; that_many: tyle;
have: masz posiadasz niesiesz; roll: rzuć wyrzucisz wyrzuciłeś; result: wynik suma liczba wypadnie wypadło wyrzucisz wyrzuciłeś;
die: kostką kostkami kością kośćmi; compare: porównaj; test: sprawdź przetestuj;
success: masz_szczęście miałeś_szczęście udało uda_ci_się; failure: pecha nie_masz_szczęścia;
win: wygrasz zwyciężysz pokonasz zabijesz; alive: żyjesz przeżyjesz; less: mniejsz* niższ* mniej; more: większ* wyższ* więcej;
equal: równ*; more equal: co_najmniej przynajmniej; through: do; between: między; odd: nieparzyst*; even: parzyst*;
round: rund*; after: po; flee: uciec ucie*; together: jednocześnie naraz; singly: po_kolei kolejno;
death: przygoda_kończy przygoda_dobiegła przygoda_się_kończy giniesz umierasz; victory: wygrałeś zwyciężyłeś gratulacje;
note: zapisz_ten_numer zanotuj_ten_numer zapisz_numer_tego; back: zapisanego_numeru zanotowanego_numeru;
begin: zaczynasz; with: z ze;
sheet: kar*_przygody kar*_postaci;
filler codeword: hasło; luck: szczęści*; meal: prowiant* posił*; money: sztuk*_złota złot*_monet*;)"};

constexpr Language portuguese{"pt", false, R"(
number: um/uma dois/duas três quatro cinco seis sete oito nove dez onze doze;
filler: de do da dos das ao à em com seu sua seus teu tua teus índice atual mais agora também deve deves ainda é for
  está estiver foi que sim; article: o a os as um uma; you: você tu; also: e mas; either: ou; no: não sem nem;
pause: então; when: se caso; otherwise: senão caso_contrário do_contrário;
wish: quiser quiseres quer desejar preferir preferires decidir; may: pode podes;
hedge: cada até enquanto durante quando este_combate
  próxim* resto; gain: ganhe ganha ganhas some acrescente recupere recupera recebe aumente;
lose: perca perde perdes subtraia reduza deduza desconte risque; find: encontra encontras acha pega pegue anote;
worth: custa preço vale por; pay: pague paga pagar dar; points: ponto pontos; initial: inicial; that_many: esse_número essa_quantidade;
have: tem tens tiver tiveres possui possuir; roll: jogue role lance lança tirar obtiver;
result: resultado total número soma sair tirar obtiver; die: dado dados; compare: compare; test: teste testa;
success: tiver_sorte tiveres_sorte sortudo sucesso sucedido; failure: azar azarado não_tiver_sorte falhar;
win: vencer venceres ganhar derrotar matar; alive: vivo sobreviver; less: menor inferior menos; more: maior superior mais;
equal: igual; more equal: pelo_menos; through: a; between: entre; odd: ímpar; even: par;
round: rodada rodadas assalto assaltos série_de_ataque força_de_ataque; after: após depois; flee: fugir fuja escapar;
together: ao_mesmo_tempo simultaneamente; singly: de_cada_vez um_por_vez um_a_um;
death: aventura_termina aventura_acaba aventura_terminou você_morre você_morreu está_morto; victory: você_venceu parabéns;
note: anote_este_número anote_o_número_dest*; back: número_anotado número_que_anotou; begin: começa começas; with: com;
sheet: ficha_de_aventura folha_de_aventura*;
filler codeword: palavra_chave; luck: sorte;
meal: provisão provisões refeição refeições; money: moeda_de_ouro moedas_de_ouro peça_de_ouro peças_de_ouro moeda moedas;)"};

constexpr Language russian{"ru", true, R"(
number: один/одну/одно/одного два/две/двух три/трёх четыре пять шесть семь восемь девять десять одиннадцать двенадцать;
filler: из от к на у с сво* ваш* тво* себе теперь сразу должны также ещё еще чем да это;
you: вы вас вам ты тебя тебе; also: и а но; either: или либо; no: не нет без; pause: то тогда; when: если;
otherwise: иначе в_противном_случае; wish: хотите хочешь решите предпочитаете желаете; may: можете можешь;
hedge: кажд* пока время когда этого_боя
  следующ* до_конца; gain: прибавьте прибавь добавьте добавь получаете получите восстановите увеличьте;
lose: вычтите вычти теряете теряешь потеряйте отнимите уменьшите вычеркните; find: находите находишь берёте берете возьмите запишите;
worth: стоит цен* за; pay: заплатите заплатить платите отдать; points: очко очка очков пункт пункта пунктов балл*; initial: начальн*;
that_many: столько; have: есть имеется; roll: бросьте брось киньте кинь; result: выпало выпадет результат сумма число;
die: кубик*; compare: сравните; test: проверьте проверь испытайте испытай;
success: повезло повезёт повезет удачливы успех*; failure: не_повезло неудачливы провал*;
win: победите победили убьёте убьете одолеете; alive: живы выжили; less: меньше ниже; more: больше выше; equal: равн* равен;
more equal: не_менее хотя_бы; through: до; between: между; odd: нечётн* нечетн*; even: чётн* четн*; round: раунд*;
after: после; flee: бежать сбежать убежать; together: одновременно; singly: по_очереди по_одному;
death: приключение_окончено приключение_заканчивается приключение_закончилось приключение_закончено вы_погибли
  вы_погибаете вы_мертвы; victory: вы_победили поздравляем; note: запишите_этот_номер запишите_номер_этого;
back: записанн*_номер*; begin: начинаете начинаешь; with: с со;
sheet: лист*_персонажа лист*_путешественника;
filler codeword: ключевое_слово; luck: удач*; meal: провизи* еды; money: золот*_монет* золотых золотой;)"};

constexpr Language swedish{"sv", true, R"(
number: en/ett/etta två/tvåa tre/trea fyra fem/femma sex/sexa sju åtta nio tio elva tolv;
filler: av från till på med i din ditt dina nu genast måste också fortfarande är blir än som det ja så extra;
article: en ett den det; you: du; also: och men samt; either: eller; no: inte ingen inget inga nej utan; pause: då;
when: om ifall; otherwise: annars; wish: vill hellre väljer föredrar; may: kan; hedge: varje tills medan när denna_strid
  nästa resten;
gain: får lägg addera öka återfår; lose: förlorar förlora dra dra_av minska stryk; find: hittar finner tar anteckna;
worth: kostar pris* värd för; pay: betala betalar ge; points: poäng; initial: ursprung* startvärde*; that_many: så_många lika_många;
have: har äger bär; roll: slå kasta slår; result: resultatet summan talet slår; die: tärning tärningar tärningen;
compare: jämför; test: pröva testa; success: har_tur har_du_tur lyckas; failure: otur misslyckas;
win: vinner besegrar dödar; alive: lever överlever; less: mindre lägre under; more: mer större högre över; equal: lika;
less equal: högst; more equal: minst; through: till; between: mellan; odd: udda; even: jämn*; round: rond* stridsrund* runda rundor;
after: efter; flee: fly; together: samtidigt; singly: i_taget tur_och_ordning;
death: äventyr_slutar slutar_ditt_äventyr äventyr_är_slut äventyr_är_över du_är_död du_dör; victory: du_har_vunnit grattis;
note: anteckna_detta_nummer anteckna_det_här_numret; back: numret_du_antecknade; begin: börjar; with: med;
sheet: äventyrsformulär* äventyrsblad*;
filler codeword: kodordet; luck: tur; meal: proviant* måltid*;
money: guldmynt* guldstycke*;)"};

} // namespace

Language language_for(std::string_view tag) {
    for (const Language& language :
         {english, czech, german, spanish, french, italian, polish, portuguese, russian, swedish})
        if (tag.substr(0, tag.find('-')) == language.code) return language;
    return {};
}

} // namespace tabook::prose
