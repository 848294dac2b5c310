package dev.lastro.server.api.answer;

import dev.lastro.client.model.AnswerReply.AnswerStatus;
import dev.lastro.text.language.Language;
import dev.lastro.text.language.LanguageDetector;
import java.util.EnumSet;
import java.util.Set;

/** What a reply tells the person who asked, in English, Portuguese or Spanish. */
enum Message {
    ANSWERED(
            AnswerStatus.ANSWERED,
            "This answer comes from the cited passages.",
            "Esta resposta vem dos trechos citados.",
            "Esta respuesta procede de los pasajes citados."),
    NO_EVIDENCE(
            AnswerStatus.NO_EVIDENCE,
            "Nothing in the documents answers this question.",
            "Não há nada nos documentos que responda a esta pergunta.",
            "No hay nada en los documentos que responda a esta pregunta."),
    EVIDENCE_ONLY(
            AnswerStatus.EVIDENCE_ONLY,
            "No model is set up to write answers. These are the most relevant passages.",
            "Não há um modelo configurado para escrever respostas. Estes são os trechos mais relevantes.",
            "No hay un modelo configurado para redactar respuestas. Estos son los pasajes más relevantes."),
    MODEL_DOWN(
            AnswerStatus.DEGRADED,
            "An answer cannot be written right now. These are the most relevant passages.",
            "Não é possível escrever uma resposta agora. Estes são os trechos mais relevantes.",
            "No es posible redactar una respuesta ahora. Estos son los pasajes más relevantes."),
    UNVERIFIED(
            AnswerStatus.DEGRADED,
            "No answer could be confirmed against the documents. These are the most relevant passages.",
            "Não foi possível confirmar uma resposta nos documentos. Estes são os trechos mais relevantes.",
            "No se pudo confirmar una respuesta con los documentos. Estos son los pasajes más relevantes."),
    SEARCH_DOWN(
            AnswerStatus.DEGRADED,
            "Part of the search is unavailable, so it may have missed the answer. Try again shortly.",
            "Parte da busca está indisponível, e a resposta pode ter ficado de fora. Tente de novo em instantes.",
            "Parte de la búsqueda no está disponible y puede haber omitido la respuesta. Inténtelo de nuevo en breve.");

    final AnswerStatus status;
    private final String english;
    private final String portuguese;
    private final String spanish;

    Message(AnswerStatus status, String english, String portuguese, String spanish) {
        this.status = status;
        this.english = english;
        this.portuguese = portuguese;
        this.spanish = spanish;
    }

    static Message of(AnswerOutcome outcome) {
        return switch (outcome) {
            case AnswerOutcome.Judged judged -> judged.generated().answer() == null ? NO_EVIDENCE : ANSWERED;
            case AnswerOutcome.WeakEvidence weak -> NO_EVIDENCE;
            case AnswerOutcome.EvidenceOnly only -> EVIDENCE_ONLY;
            case AnswerOutcome.Degraded degraded ->
                switch (degraded.reason()) {
                    case UNVERIFIED -> UNVERIFIED;
                    case RETRIEVAL_DEGRADED -> SEARCH_DOWN;
                    default -> MODEL_DOWN;
                };
        };
    }

    /** A question too short to have a language is taken to be in that of its best passage. */
    String about(Evidence evidence) {
        Set<Language> written = EnumSet.of(Language.ENGLISH, Language.PORTUGUESE, Language.SPANISH);
        Language ofPassage = evidence.texts().stream()
                .findFirst()
                .map(text -> LanguageDetector.choose(text, written, Language.ENGLISH))
                .orElse(Language.ENGLISH);
        Language language = LanguageDetector.choose(evidence.question().text(), written, ofPassage);
        return switch (language) {
            case PORTUGUESE -> portuguese;
            case SPANISH -> spanish;
            default -> english;
        };
    }
}
