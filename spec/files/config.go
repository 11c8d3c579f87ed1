package files

// Config is the user's config.yaml.
type Config struct {
	Shared     `yaml:",inline"`
	Registries []Registry `yaml:"registries" jsonschema_description:"Where roles are installed from."`
}

// WorkspaceConfig is a workspace's .rolebox/config.json.
type WorkspaceConfig struct {
	Shared `yaml:",inline"`
}

// Shared are the keys of both files. handlers/config merges each so that the
// workspace can narrow the user's choice and never widen it.
type Shared struct {
	AllowedPaths    []string                  `yaml:"allowedPaths" jsonschema_description:"Directories outside the workspace that file tools may use."`
	ComputerUse     *Switch                   `yaml:"computerUse" jsonschema_description:"false turns the desktop tools off."`
	BrowseUse       *Switch                   `yaml:"browseUse" jsonschema_description:"false turns the browser tools off."`
	BrowseProfiles  *Switch                   `yaml:"browseProfiles" jsonschema_description:"true lets the browser keep named profiles, with their logins. A workspace can only turn it off."`
	DefaultRole     string                    `yaml:"defaultRole" jsonschema_description:"The id of the role that hosts offer first."`
	MaxWorkers      int                       `yaml:"maxWorkers" jsonschema:"minimum=1" jsonschema_description:"How many workers one host runs at once. Default: 4."`
	LanguageServers map[string]LanguageServer `yaml:"languageServers" jsonschema_description:"Language servers by name, added to or laid over the built-in ones. A workspace's wait for rolebox trust."`
	Web             Web                       `yaml:"web"`
}

// Web configures the web tools.
type Web struct {
	AllowPrivate    *Switch `yaml:"allowPrivate" jsonschema_description:"true lets the web tools reach loopback and private addresses."`
	SearchProviders `yaml:",inline"`
}

// SearchProviders are the search services that the user has set up. A workspace cannot set them.
type SearchProviders struct {
	SearXNG  string `yaml:"searxng" jsonschema_description:"The URL of a SearXNG instance that allows the JSON format."`
	BraveKey string `yaml:"braveKey" jsonschema_description:"A key for the Brave Search API."`
	JinaKey  string `yaml:"jinaKey" jsonschema_description:"A key for Jina's search and reader."`
}
