package com.example.desk;

import dev.lastro.client.model.Hit;
import dev.lastro.producer.InvalidDocumentException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

@RestController
class DeskController {

    record Draft(String title, String text) {}

    record Listed(String id, String title, String text, String badge) {}

    private final Articles articles;
    private final Knowledge knowledge;
    private final JsonMapper json;

    DeskController(Articles articles, Knowledge knowledge, JsonMapper json) {
        this.articles = articles;
        this.knowledge = knowledge;
        this.json = json;
    }

    @GetMapping("/articles")
    List<Listed> list() {
        return articles.findAll().stream()
                .map(article -> new Listed(article.id, article.title, article.text, article.badge))
                .toList();
    }

    @PutMapping("/articles/{id}")
    void save(@PathVariable String id, @RequestBody Draft draft) {
        knowledge.save(id, draft.title(), draft.text());
    }

    @DeleteMapping("/articles/{id}")
    void delete(@PathVariable String id) {
        knowledge.delete(id);
    }

    @GetMapping("/search")
    List<Hit> search(@RequestParam String q) {
        return knowledge.search(q);
    }

    /** An event for each verified claim, and then one with the whole reply. */
    @GetMapping("/answer")
    void answer(@RequestParam String q, HttpServletResponse response) throws IOException {
        response.setContentType("text/event-stream;charset=UTF-8");
        PrintWriter out = response.getWriter();
        send(out, "done", knowledge.ask(q, claim -> send(out, "claim", claim)));
    }

    @ExceptionHandler
    @ResponseStatus(HttpStatus.BAD_REQUEST)
    Map<String, String> refuse(InvalidDocumentException invalid) {
        return Map.of("error", String.valueOf(invalid.getMessage()));
    }

    private void send(PrintWriter out, String event, Object data) {
        out.print("event: " + event + "\ndata: " + json.writeValueAsString(data) + "\n\n");
        if (out.checkError()) {
            throw new CancellationException("The reader has left");
        }
    }
}
