package dev.lastro.server.api.answer;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.server.api.search.Search;
import dev.lastro.server.api.search.SearchResult;
import dev.lastro.text.answer.Conversation;
import dev.lastro.text.grounding.AskedQuestion;
import java.util.List;

/**
 * What the index has for a question.
 *
 * @param asked the question made whole
 * @param passages best first
 * @param strong whether they are worth asking a model about
 * @param lostHits whether a write took a hit away before it could be scored
 */
record Evidence(
        CollectionView collection,
        Search question,
        AskedQuestion asked,
        Conversation conversation,
        SearchResult found,
        List<EvidencePassage> passages,
        boolean strong,
        boolean lostHits) {
    public List<String> texts() {
        return passages.stream().map(EvidencePassage::text).toList();
    }

    public List<String> hashes() {
        return passages.stream().map(EvidencePassage::hash).toList();
    }

    public boolean degraded() {
        return lostHits || !found.degraded().isEmpty();
    }
}
