FROM node:24-slim AS build
WORKDIR /source
COPY . .
RUN npm ci && npm run build
# Only what the bundle leaves out, in the versions of the lock file.
RUN npm ci --omit=dev --workspaces=false --ignore-scripts

FROM node:24-slim
WORKDIR /opt/muster
COPY --from=build /source/package.json /source/LICENSE ./
COPY --from=build /source/node_modules node_modules
COPY --from=build /source/dist dist
RUN ln -s /opt/muster/dist/muster.js /usr/local/bin/muster
ENV NODE_ENV=production
# The image's user `node`, as a number so that Kubernetes can verify runAsNonRoot.
USER 1000:1000
EXPOSE 50051 9464
ENTRYPOINT ["muster"]
CMD ["--help"]
