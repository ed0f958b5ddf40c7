/** Set once by whoever starts the double. */
export const environment = { language: "en", appVersion: "1.13.8", machine: null };

export const Platform = {
  isDesktop: true,
  isDesktopApp: true,
  isMobile: false,
  isMobileApp: false,
  isPhone: false,
  isMacOS: false,
};

export const getLanguage = () => environment.language;

export const requireApiVersion = (version) =>
  environment.appVersion.localeCompare(version, "en", { numeric: true }) >= 0;

export const normalizePath = (path) =>
  path
    .replace(/[\\/]+/g, "/")
    .replace(/^\/|\/$/g, "")
    .replace(/[\u00A0\u202F]/g, " ")
    .normalize("NFC") || "/";

export async function requestUrl(request) {
  const { url, method, contentType, body, ...rest } =
    typeof request === "string" ? { url: request } : request;
  const sent = { ...(contentType && { "content-type": contentType }), ...rest.headers };
  const { status, headers, bytes } = await environment.machine.request({
    url,
    method,
    headers: sent,
    body,
  });
  if (status >= 400 && rest.throw !== false) throw new Error(`Request failed, status ${status}`);
  const text = new TextDecoder().decode(bytes);
  return {
    status,
    headers,
    text,
    arrayBuffer: bytes.buffer,
    get json() {
      return JSON.parse(text);
    },
  };
}

export const base64ToArrayBuffer = (text) =>
  Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer;
