package dev.lastro.index;

import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariDataSource;
import dev.lastro.index.database.Maintenance;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.persistence.autoconfigure.EntityScan;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;

/** Everything that the API and the worker need to use the index. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
@EntityScan
@EnableJpaRepositories
public class IndexConfiguration {

    /** Adds to whatever the settings have each pooled connection run first. */
    @Bean
    static BeanPostProcessor extensionsOnSearchPath() {
        return new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                if (bean instanceof HikariDataSource pool) {
                    pool.setConnectionInitSql(
                            Maintenance.FIND_EXTENSIONS + ";" + requireNonNullElse(pool.getConnectionInitSql(), ""));
                }
                return bean;
            }
        };
    }
}
