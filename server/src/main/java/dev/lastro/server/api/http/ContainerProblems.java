package dev.lastro.server.api.http;

import dev.lastro.client.model.Problem;
import java.io.IOException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import tools.jackson.databind.json.JsonMapper;

/** Writes a problem document, in place of Tomcat's page, for a request that is refused before it reaches a route. */
final class ContainerProblems extends ErrorReportValve {

    private static final String BAD_REQUEST = "The request is not valid HTTP. Its path must be percent-encoded UTF-8"
            + " without the NUL character, and its headers within 32 KiB";

    @Override
    protected void report(Request request, Response response, @Nullable Throwable failure) {
        HttpStatus status = HttpStatus.resolve(response.getStatus());
        if (status == null || !status.isError() || response.getContentWritten() > 0 || !response.setErrorReported()) {
            return;
        }
        Problem problem = ProblemHandler.standard(
                status, status == HttpStatus.BAD_REQUEST ? BAD_REQUEST : status.getReasonPhrase());
        try {
            response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
            response.getOutputStream().write(JsonMapper.shared().writeValueAsBytes(problem));
        } catch (IOException | IllegalStateException e) {
            // The caller has gone, or a reply has already begun.
        }
    }
}
