# The image of both services in compose.yaml. Not yet built under Docker.
FROM node:24-slim AS pack
WORKDIR /source
COPY . .
RUN npm ci && npm pack --pack-destination /tmp

FROM node:24-slim
RUN --mount=from=pack,source=/tmp,target=/packed npm install --global /packed/overrule-*.tgz && npm cache clean --force
USER node
WORKDIR /home/node
CMD ["overrule", "--help"]
