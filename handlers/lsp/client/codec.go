package client

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/tidwall/gjson"
)

// codec carries a result past the library, which would scan it a dozen times.
type codec struct {
	jsonrpc2.VSCodeObjectCodec
	// latest answers the newest call that has an answer. Calls go one at a time, so no other is awaited.
	latest atomic.Pointer[answer]
}

type answer struct {
	id     uint64
	result string
}

// ReadObject gives the library a null in place of each result.
func (c *codec) ReadObject(stream *bufio.Reader, into any) error {
	var message json.RawMessage
	if err := c.VSCodeObjectCodec.ReadObject(stream, &message); err != nil {
		return err
	}
	members := gjson.ParseBytes(message).Map()
	if id, result := members["id"], members["result"]; id.Type == gjson.Number && result.Exists() && members["error"].Type == gjson.Null {
		if before := c.latest.Load(); before == nil || before.id < id.Uint() {
			c.latest.Store(&answer{id.Uint(), result.Raw})
		}
		message = fmt.Appendf(nil, `{"id":%d,"result":null}`, id.Uint())
	}
	return unmarshal(message, into)
}

// unmarshal is for JSON that has been checked already.
func unmarshal(data []byte, into any) error {
	if own, ok := into.(json.Unmarshaler); ok {
		return own.UnmarshalJSON(data)
	}
	return json.Unmarshal(data, into)
}

// decode takes the result of a call that succeeded.
func (c *codec) decode(id uint64, into any) error {
	found := c.latest.Swap(nil)
	if into == nil {
		return nil
	}
	if found == nil || found.id != id {
		return errors.New("it was mixed up with an answer to no request")
	}
	return unmarshal([]byte(found.result), into)
}
